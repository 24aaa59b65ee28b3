import { computed, useSignal, useSignalEffect } from "@preact/signals";
import { Dices } from "lucide-preact";
import type { Sample } from "../draw/picture";
import { engine } from "../engine/client";
import { count } from "../model/names";
import { addVariants } from "../model/variants";
import { draftOf, type Shown } from "../model/work";
import { complain, tell } from "../state/notices";
import { thumbnailOf } from "../state/painting";
import { lap, tick } from "../state/playing";
import { edit, sprite, work } from "../state/store";
import { Button, isRepeat, moveFocus } from "./controls";
import { Thumbnail } from "./Thumbnail";

const CROWD_SIZE = 60;

/** The animations of a sheet take turns, or else its figures, so that the crowd does many things. */
function pose(place: number): Sample | undefined {
  const picture = sprite.value?.picture;
  if (!picture) return undefined;
  if (!picture.frames[1])
    return thumbnailOf(picture, picture.figures[place % picture.figures.length]);
  const frames = picture.animations[place % picture.animations.length]?.[1] ?? lap.value;
  return thumbnailOf(
    picture,
    picture.frames[frames[(tick.value + place) % frames.length] ?? 0]?.figure,
  );
}

const span = computed(() => {
  const picture = sprite.value?.picture;
  const images = picture?.figures
    .slice(0, CROWD_SIZE)
    .map((own) => thumbnailOf(picture, own).image);
  return Math.max(1, ...(images ?? []).flatMap((image) => [image.width, image.height]));
});

/** The looks that a game's dealer makes from the ramps of all the variants. */
export function Crowd() {
  const seed = useSignal(0);
  const dealt = useSignal<{ lookCount: number; looks: Shown[] } | undefined>(undefined);

  useSignalEffect(() => {
    const now = work.value;
    if (!now) return;
    let isWanted = true;
    const mixed = now.variants.filter((variant) => variant.isDealt);
    engine.deal(draftOf(now, mixed), CROWD_SIZE, seed.value).then(({ lookCount, looks: all }) => {
      const looks = all.map((colors) => ({ colors, overridesLocks: !!now.original }));
      if (isWanted) dealt.value = { lookCount, looks };
    }, complain);
    return () => {
      isWanted = false;
    };
  });

  const keep = (look: Shown) => {
    edit((now) => addVariants(now, [look]));
    tell("kept that look as a variant");
  };

  return (
    <div class="crowd" style={{ "--span": `${span.value}` }}>
      <div class="members" role="toolbar" aria-label="Crowd" onKeyDown={moveFocus}>
        {dealt.value?.looks.map((look, place) => (
          <button
            key={place}
            type="button"
            tabIndex={place === 0 ? 0 : -1}
            title="Keep as a variant"
            aria-label={`Keep look ${place + 1} as a variant`}
            onClick={(event) => isRepeat(event) || keep(look)}
          >
            <Thumbnail shown={look} pose={() => pose(place)} />
          </button>
        ))}
      </div>
      <footer class="bar">
        <p>
          {dealt.value &&
            `Your variants' ramps mix into ${count(dealt.value.lookCount, "look")}. Click one to keep it.`}
        </p>
        <Button label="Deal again" icon={Dices} bare="narrow" onClick={() => seed.value++} />
      </footer>
    </div>
  );
}
