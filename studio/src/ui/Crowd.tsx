import { computed, useSignal, useSignalEffect } from "@preact/signals";
import { Dices } from "lucide-preact";
import { engine } from "../engine/client";
import { count } from "../model/names";
import { addVariants } from "../model/variants";
import { draftOf, type Shown } from "../model/work";
import { complain, tell } from "../state/notices";
import { thumbnailOf } from "../state/painting";
import { edit, sprite, work } from "../state/store";
import { Button, moveFocus } from "./controls";
import { Thumbnail } from "./Thumbnail";

const CROWD_SIZE = 60;

/** The figures of a sheet take turns, so that the crowd stands in many poses. */
const poses = computed(() => {
  const picture = sprite.value?.picture;
  return picture?.figures.slice(0, CROWD_SIZE).map((figure) => thumbnailOf(picture, figure)) ?? [];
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
      const looks = all.map((colors) => ({ colors, overridesLocks: false }));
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

  const span = Math.max(...poses.value.flatMap(({ image }) => [image.width, image.height]));
  const pose = (place: number) => poses.value[place % poses.value.length];

  return (
    <div class="crowd" style={{ "--span": `${span}` }}>
      <div class="members" role="toolbar" aria-label="Crowd" onKeyDown={moveFocus}>
        {dealt.value?.looks.map((look, place) => (
          <button
            key={place}
            type="button"
            tabIndex={place === 0 ? 0 : -1}
            title="Keep as a variant"
            aria-label={`Keep look ${place + 1} as a variant`}
            onClick={() => keep(look)}
          >
            <Thumbnail shown={look} sample={pose(place)} />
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
