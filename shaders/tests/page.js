import {
  Assets,
  autoDetectRenderer,
  Container,
  Rectangle,
  RenderTexture,
  Sprite,
  Texture,
} from "pixi.js";
import { loadArt, PaletteSet } from "/palswap.js";

const json = async (url) => (await fetch(url)).json();

/** As a sprite sheet has them: the first column, and the rest. */
function framesOf({ source, width, height }) {
  const frames = [new Rectangle(0, 0, 1, height), new Rectangle(1, 0, width - 1, height)];
  return frames.map((frame) => new Texture({ source, frame }));
}

function draw(renderer, frames, [r, g, b, a]) {
  const container = new Container({ tint: { r, g, b }, alpha: a / 255 });
  for (const texture of frames) container.addChild(new Sprite({ texture, x: texture.frame.x }));
  const { width, height } = frames[0].source;
  const target = RenderTexture.create({ width, height });
  renderer.render({ container, target, clear: true, clearColor: [0.2, 0.4, 0.6, 1] });
  return [...renderer.extract.pixels(target).pixels];
}

async function loseContext({ gl, canvas }) {
  const next = (name) =>
    new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
  const extension = gl.getExtension("WEBGL_lose_context");
  extension.loseContext();
  await next("webglcontextlost");
  extension.restoreContext();
  await next("webglcontextrestored");
}

/** Returns the name and the contents of each file to save. */
export async function drawAll(options) {
  const version = options.includes("webgl1") ? 1 : 2;
  const renderer = await autoDetectRenderer({ preference: "webgl", preferWebGLVersion: version });
  if (renderer.context.webGLVersion !== version) throw new Error("the wrong WebGL");
  Assets.setPreferences({ preferWorkers: false });
  const load = options.includes("premultiplied") ? (url) => Assets.load(url) : loadArt;

  const [files, made] = [[], []];
  for (const [number, { look, tint }] of (await json("scenes.json")).entries()) {
    const art = framesOf(await load(`${number}_art.png`));
    try {
      const set = new PaletteSet(renderer, await json(`${number}.set`));
      const released = set.texture(art[0], look);
      if (set.texture(art[0], { ...look }) !== released) throw new Error("it was not shared");
      set.release(look);
      if (!released.destroyed) throw new Error("it was not freed");
      made.push({ number, tint, set, frames: art.map((frame) => set.texture(frame, look)) });
    } catch (error) {
      files.push([`${number}.error`, error.message]);
    }
  }
  if (options.includes("lose-context")) await loseContext(renderer);
  for (const { number, tint, set, frames } of made) {
    const baked = framesOf(await Assets.load(`${number}_baked.png`));
    files.push([`${number}_swapped.rgba`, draw(renderer, frames, tint)]);
    files.push([`${number}_baked.rgba`, draw(renderer, baked, tint)]);
    set.destroy();
  }
  return files;
}
