// The controls for a sprite's frames.

import { useComputed } from "@preact/signals";
import { Pause, Play } from "lucide-preact";
import { isStill } from "../draw/picture";
import type { Sprite } from "../model/work";
import { animationName, isPlaying, lap, tick } from "../state/playing";
import { setFrameSize } from "../state/sprites";
import { shown } from "../state/store";
import { Button, Field } from "./controls";
import { Thumbnail } from "./Thumbnail";

/** A sheet is shown whole under the camera, so it plays here. */
export function Player({ own: { picture } }: { own: Sprite }) {
  const number = useComputed(() => (tick.value % lap.value.length) + 1);
  const choose = (name: string) => {
    animationName.value = name || undefined;
    tick.value = 0;
  };
  return (
    <div class="player">
      {isStill(picture) && <Playing />}
      <div class="row">
        <Button
          label={isPlaying.value ? "Pause" : "Play"}
          icon={isPlaying.value ? Pause : Play}
          bare="always"
          hint="P"
          onClick={() => (isPlaying.value = !isPlaying.value)}
        />
        <input
          type="range"
          aria-label="Frame"
          min={1}
          max={lap.value.length}
          value={number}
          onFocus={() => (isPlaying.value = false)}
          onInput={(event) => (tick.value = event.currentTarget.valueAsNumber - 1)}
        />
      </div>
      {picture.animations.length > 1 && (
        <select
          aria-label="Animation"
          value={animationName.value ?? ""}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">All in turn</option>
          {picture.animations.map(([name]) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </div>
  );
}

function Playing() {
  return (
    <span class="frame">
      <Thumbnail shown={shown.value} />
    </span>
  );
}

export function FrameSize({ own }: { own: Sprite }) {
  const { width, height } = own.picture.frames[0]?.area ?? own.picture;
  return (
    <Field
      label="Frame size"
      value={`${width}x${height}`}
      onEnter={(text) => setFrameSize(own, text)}
    />
  );
}
