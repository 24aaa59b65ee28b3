import { FolderOpen, ImagePlus } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { engine } from "../engine/client";
import { askForFiles } from "../state/incoming";
import { complain } from "../state/notices";
import { open } from "../state/opening";
import { thumbnailOf } from "../state/painting";
import { filesOf, SAMPLES, type Sample } from "../state/samples";
import { Button } from "./controls";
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
    engine.picture(sample.art).then((picture) => {
      if (canvas.current) drawThumbnail(canvas.current, thumbnailOf(picture), picture.colors);
    }, complain);
  }, []);
  return (
    <button type="button" class="tile" onClick={() => open(filesOf(sample))}>
      <span class="frame">
        <canvas ref={canvas} class="thumbnail" width={1} height={1} />
      </span>
      <span class="name">{sample.name}</span>
    </button>
  );
}
