import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { filled } from "../draw/picture";
import { fileName } from "../model/names";
import type { Sprite } from "../model/work";
import { thumbnailOf } from "../state/painting";
import { removeSprite } from "../state/sprites";
import { sprite, spritePath, sprites } from "../state/store";
import { Button } from "./controls";
import { useInSight } from "./scrolling";
import { drawThumbnail } from "./Thumbnail";

export function SpriteList() {
  if (sprites.value.length < 2) return null;
  return (
    <section class="sprites" aria-labelledby="sprites">
      <h2 id="sprites">Sprites</h2>
      <ul>
        {sprites.value.map((own) => (
          <SpriteRow key={own.path} own={own} isChosen={own === sprite.value} />
        ))}
      </ul>
    </section>
  );
}

function SpriteRow({ own, isChosen }: { own: Sprite; isChosen: boolean }) {
  const [canvas, name] = [useRef<HTMLCanvasElement>(null), fileName(own.path)];
  const item = useInSight<HTMLLIElement>(isChosen);
  useLayoutEffect(() => {
    if (canvas.current)
      drawThumbnail(canvas.current, filled(thumbnailOf(own.picture), own.picture.colors));
  }, [own]);
  return (
    <li ref={item}>
      <button
        type="button"
        class="sprite"
        title={own.path}
        aria-current={isChosen}
        onClick={() => (spritePath.value = own.path)}
      >
        <span class="frame">
          <canvas ref={canvas} class="thumbnail" width={1} height={1} />
        </span>
        <span class="name">{name}</span>
      </button>
      <Button
        label={`Remove ${name}`}
        icon={X}
        bare="always"
        isOnce
        onClick={() => removeSprite(own)}
      />
    </li>
  );
}
