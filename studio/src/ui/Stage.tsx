import { Columns2, Maximize, Minus, Pause, Play, Plus, SquareDashed } from "lucide-preact";
import { crisp } from "../draw/camera";
import { rampOf } from "../model/ramps";
import { ORIGINAL } from "../model/variants";
import { sourceAt } from "../state/painting";
import { ramps, sprite, variant } from "../state/store";
import { ArtView } from "./ArtView";
import { Crowd } from "./Crowd";
import { Button, Segments } from "./controls";
import * as view from "./view";

const MODES = [
  ["art", "Art"],
  ["crowd", "Crowd"],
] as const;

export function Stage() {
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
          </div>
          <footer class="bar">
            {view.frameCount.value > 1 && <Playback />}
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
        onClick={() => (view.isComparing.value = !view.isComparing.value)}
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

function Playback() {
  const isPlaying = view.isPlaying.value;
  return (
    <>
      <Button
        label={isPlaying ? "Pause" : "Play"}
        icon={isPlaying ? Pause : Play}
        bare="always"
        hint="P"
        onClick={() => (view.isPlaying.value = !isPlaying)}
      />
      <input
        type="range"
        aria-label="Frame"
        min={1}
        max={view.frameCount.value}
        value={view.frame.value + 1}
        onFocus={() => (view.isPlaying.value = false)}
        onInput={(event) => (view.askedFrame.value = event.currentTarget.valueAsNumber - 1)}
      />
    </>
  );
}

function Readout() {
  const [at, picture] = [view.cursor.value, sprite.value?.picture];
  const source = at && sourceAt(view.frame.value, at.x, at.y);
  const name = rampOf(ramps.value, source)?.name ?? "in no ramp, so it stays";
  return (
    <p class="readout" aria-live="polite">
      {source
        ? `${name} · ${source} · ${at.x}, ${at.y}`
        : `Click a color to change it · ${picture?.width}×${picture?.height}`}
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
