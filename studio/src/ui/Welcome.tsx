import { FolderOpen, ImagePlus } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { filled, type Picture } from "../draw/picture";
import { engine } from "../engine/client";
import { askForFiles } from "../state/incoming";
import { complain } from "../state/notices";
import { open } from "../state/opening";
import { thumbnailOf } from "../state/painting";
import { isPlaying } from "../state/playing";
import { filesOf, SAMPLES, type Sample } from "../state/samples";
import { Button } from "./controls";
import { Recents } from "./Recents";
import { drawThumbnail } from "./Thumbnail";

export function Welcome() {
  return (
    <main class="welcome">
      <div class="target">
        <h2>Draw it once. Get it in every color.</h2>
        <p>Drop or paste a sprite, a sheet, an animation or an Aseprite file.</p>
        <div class="row">
          <Button
            label="Choose files"
            icon={ImagePlus}
            isPrimary
            onClick={() => open(askForFiles())}
          />
          <Button
            label="Choose a folder"
            icon={FolderOpen}
            onClick={() => open(askForFiles({ isFolder: true }))}
          />
        </div>
      </div>
      <Recents />
      <h3>Or try ours</h3>
      <div class="tiles">
        {SAMPLES.map((sample) => (
          <SampleTile key={sample.name} sample={sample} />
        ))}
      </div>
      <p>Your art never leaves this device, and the page works with no network.</p>
    </main>
  );
}

function SampleTile({ sample }: { sample: Sample }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let [timer, isShown] = [0, true];
    const show = (picture: Picture, number: number) => {
      const frame = picture.frames[1] && picture.frames[number % picture.frames.length];
      if (!isShown || !canvas.current) return;
      drawThumbnail(canvas.current, filled(thumbnailOf(picture, frame?.figure), picture.colors));
      if (frame && isPlaying.value)
        timer = setTimeout(show, frame.milliseconds, picture, number + 1);
    };
    engine.picture({ path: sample.name, bytes: sample.art }).then((own) => show(own, 0), complain);
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, []);
  return (
    <button type="button" class="tile" onClick={() => open(filesOf(sample), "sample")}>
      <span class="frame">
        <canvas ref={canvas} class="thumbnail" width={1} height={1} />
      </span>
      <span class="name">{sample.name}</span>
    </button>
  );
}
