import { Columns2, Maximize, Minus, Plus, Scissors, SquareDashed } from "lucide-preact";
import { crisp } from "../draw/camera";
import { isStill } from "../draw/picture";
import { rampOf } from "../model/ramps";
import { ORIGINAL } from "../model/variants";
import { drawnOf } from "../model/work";
import { sourceAt } from "../state/painting";
import { top } from "../state/playing";
import { pickedPixel, setPickedApart } from "../state/regrouping";
import { ramp, ramps, sprite, variant } from "../state/store";
import { ArtView } from "./ArtView";
import { Crowd } from "./Crowd";
import { Button, Segments } from "./controls";
import { FrameSize, Player } from "./Player";
import * as view from "./view";

const MODES = [
  ["art", "Art"],
  ["crowd", "Crowd"],
] as const;

const TOOLS = [
  ["pick", "Pick"],
  ["add", "Add"],
  ["remove", "Remove"],
] as const;

export function Stage() {
  const own = sprite.value;
  const isArt = view.mode.value === "art";
  const isComparing = view.isComparing.value;
  return (
    <section class="stage" aria-label="Preview">
      <div class="bar">
        <Segments
          label="View"
          options={MODES}
          value={view.mode.value}
          onChange={(mode) => (view.mode.value = mode)}
        />
        <span class="spacer" />
        {own && isStill(own.picture) && <FrameSize own={own} />}
        {isArt && <Lenses />}
        <select
          aria-label="Background"
          title="Background"
          value={view.backdrop.value}
          onChange={(event) => (view.backdrop.value = event.currentTarget.value)}
        >
          {view.BACKDROPS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      {isArt ? (
        <>
          <div class="views">
            {isComparing && <ArtView isOriginal caption={ORIGINAL} />}
            <ArtView caption={isComparing ? (variant.value?.name ?? ORIGINAL) : ""} />
            {own?.picture.frames[1] && <Player own={own} />}
          </div>
          <footer class="bar">
            <Tools />
            <Readout />
            <Zoom />
          </footer>
        </>
      ) : (
        <Crowd />
      )}
    </section>
  );
}

function Lenses() {
  return (
    <>
      <Button
        label="Compare"
        icon={Columns2}
        bare="narrow"
        hint="C"
        isPressed={view.isComparing.value}
        onClick={view.toggleComparing}
      />
      <Button
        label="Outline"
        icon={SquareDashed}
        bare="narrow"
        hint="O"
        isPressed={view.isOutlining.value}
        onClick={() => (view.isOutlining.value = !view.isOutlining.value)}
      />
    </>
  );
}

function Tools() {
  const at = pickedPixel.value;
  const isPicked =
    at && at.of === sprite.value && rampOf(ramps.value, sourceAt(at.x, at.y)) === ramp.value;
  return (
    <>
      <Segments
        label="What a click on the art does"
        options={TOOLS}
        value={view.tool.value}
        onChange={(own) => (view.tool.value = own)}
      />
      <Button
        label="Only this"
        icon={Scissors}
        hint="Part the thing that you clicked from all else that has its colors, in every frame"
        isDisabled={!isPicked}
        onClick={setPickedApart}
      />
    </>
  );
}

function Readout() {
  const [at, picture, chosen] = [view.cursor.value, sprite.value?.picture, ramp.value?.name];
  const source =
    at && at.y >= 0 && at.y < (picture?.height ?? 0) ? sourceAt(at.x, at.y + top.value) : undefined;
  const own = rampOf(ramps.value, source);
  const advice = {
    pick: `Click a thing to change it · ${picture?.width}×${picture?.height}`,
    add: `Click a shade or drag over pixels to add them to ${chosen}`,
    remove: `Click a shade or drag over pixels to take them from ${chosen}`,
  };
  return (
    <p class="readout" aria-live="polite">
      {source && at
        ? `${own?.name ?? "in no ramp, so it stays"} · ${own ? drawnOf(own, source) : source} · ${at.x}, ${at.y}`
        : advice[view.tool.value]}
    </p>
  );
}

function Zoom() {
  return (
    <>
      <Button label="Zoom out" icon={Minus} bare="always" hint="-" onClick={() => view.zoom(-1)} />
      <span class="scale">{Math.round(crisp(view.camera.value.scale) * 100)}%</span>
      <Button label="Zoom in" icon={Plus} bare="always" hint="+" onClick={() => view.zoom(1)} />
      <Button label="Fit to view" icon={Maximize} bare="always" hint="0" onClick={view.fit} />
    </>
  );
}
