// Palette swapping for PixiJS 8 on WebGL, from `palswap shader pixi`. License: MIT-0.
//
//     const villagers = new PaletteSet(app.renderer, await Assets.load("palettes/villager.json"));
//     const art = await loadArt("villager.png");
//     const sprite = new Sprite(villagers.texture(art, { skin: "umber", hair: "mint" }));

import {
  BufferImageSource,
  GlProgram,
  ImageSource,
  Mesh,
  MeshGeometry,
  type Renderer,
  RendererType,
  RenderTexture,
  Shader,
  Texture,
  type TextureSource,
} from "pixi.js";

/** A palette's name for each of some ramps. "all" is the whole set, and ramps go over it. */
export type Look = Readonly<Record<string, string>>;

/** The JSON that `palswap build` writes for a set with `manifest = true`. */
export interface Manifest {
  version: number;
  source_colors: readonly string[];
  palette_colors: readonly (readonly string[])[];
  palettes: readonly Palette[];
  ramps: readonly Ramp[];
  edges?: unknown;
  slot_rows?: unknown;
}

interface Palette {
  name: string;
  index: number;
}

interface Ramp {
  name: string;
  first_row: number;
  row_count: number;
  palettes: readonly Palette[];
}

/** One image in one look. */
interface Copy {
  /** The source colors beside the look's, as RGBA. */
  colors: Uint8Array;
  target: RenderTexture;
  frames: Map<Texture, Texture>;
}

const NEWEST_VERSION = 2;
const ALL = "all";

const VERTEX = `
attribute vec2 aUV;
varying vec2 vUV;

void main() {
    vUV = aUV;
    gl_Position = vec4(aUV * 2.0 - 1.0, 0.0, 1.0);
}`;

const FRAGMENT = `
#include "palswap.glsl"

varying vec2 vUV;
uniform sampler2D uArt;
uniform sampler2D uColors;
uniform float uRows;

void main() {
    gl_FragColor = palswap(texture2D(uArt, vUV), uColors, vec2(2.0, uRows), 0.0);
#ifndef PALSWAP_PREMULTIPLIED
    gl_FragColor.rgb *= gl_FragColor.a;
#endif
}`;

/**
 * Loads art with its colors exactly as stored, and with nearest filtering. `Assets.load` serves too,
 * unless the file has a color profile, or translucent pixels in colors that are nearly alike.
 */
export async function loadArt(url: string): Promise<Texture> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`palswap: cannot load ${url}: ${response.status}`);
  const resource = await createImageBitmap(await response.blob(), {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  });
  const alphaMode = "no-premultiply-alpha";
  return new Texture({ source: new ImageSource({ resource, alphaMode, scaleMode: "nearest" }) });
}

/** Makes ordinary textures in a set's looks, which batch, tint and animate like any other. */
export class PaletteSet {
  readonly #renderer: Renderer;
  readonly #manifest: Manifest;
  readonly #ramps: readonly Ramp[];
  readonly #copies = new Map<TextureSource, Map<string, Copy>>();
  readonly #restorer = { contextChange: () => this.#drawAll() };

  constructor(renderer: Renderer, manifest: Manifest) {
    if (renderer.type !== RendererType.WEBGL) {
      throw new Error('palswap: this needs WebGL; start PixiJS with preference: "webgl"');
    }
    if (manifest.version > NEWEST_VERSION) {
      throw new Error("palswap: the manifest is newer; run `palswap shader pixi --force`");
    }
    if (!manifest.source_colors) throw new Error("palswap: that is not a manifest");
    if (manifest.edges || manifest.slot_rows) {
      throw new Error("palswap: the set is for smooth art or slots; bake its looks instead");
    }
    const { palettes, ramps, source_colors } = manifest;
    this.#renderer = renderer;
    this.#manifest = manifest;
    this.#ramps = [
      { name: ALL, first_row: 0, row_count: source_colors.length, palettes },
      ...ramps,
    ];
    renderer.runners.contextChange.add(this.#restorer);
  }

  /** The names of a ramp's palettes, for a menu or a random crowd. */
  palettes(ramp: string): string[] {
    return find("ramp", ramp, this.#ramps).palettes.map((palette) => palette.name);
  }

  /**
   * The art in a look. It may be a frame of a sprite sheet: the whole image is drawn once for each
   * look, and kept until `release`. An unknown name is an error that lists the known ones.
   */
  texture(art: Texture, look: Look): Texture {
    const { target, frames } = this.#copy(art.source, look);
    const { frame, orig, trim, rotate, defaultAnchor, defaultBorders } = art;
    const layout = { frame, orig, trim, rotate, defaultAnchor, defaultBorders };
    return kept(frames, art, () => new Texture({ ...layout, source: target.source }));
  }

  /** Frees the textures of a look that no sprite shows any more. */
  release(look: Look): void {
    this.#free(this.#key(look));
  }

  /** Frees every texture that it has made. */
  destroy(): void {
    this.#free();
    this.#renderer.runners.contextChange.remove(this.#restorer);
  }

  #free(onlyKey?: string): void {
    for (const [source, copies] of this.#copies) {
      for (const [key, { target, frames }] of copies) {
        if (onlyKey !== undefined && key !== onlyKey) continue;
        for (const frame of frames.values()) frame.destroy();
        target.destroy(true);
        copies.delete(key);
      }
      if (copies.size === 0) this.#copies.delete(source);
    }
  }

  /** For each ramp, the index of the palette that the look chooses. */
  #indices(look: Look): (number | undefined)[] {
    const chosen = new Map<Ramp, number>();
    for (const [name, palette] of Object.entries(look)) {
      const ramp = find("ramp", name, this.#ramps);
      const shared = name === ALL ? [] : this.#manifest.palettes;
      chosen.set(ramp, find("palette", palette, [...ramp.palettes, ...shared]).index);
    }
    return this.#ramps.map((ramp) => chosen.get(ramp));
  }

  #key(look: Look): string {
    return this.#indices(look).join();
  }

  #colors(look: Look): Uint8Array {
    const { source_colors, palette_colors } = this.#manifest;
    const colors = new Uint8Array(source_colors.length * 8);
    for (const [row, source] of source_colors.entries()) colors.set(channels(source), row * 8);
    const indices = this.#indices(look);
    for (const [place, { first_row, row_count }] of this.#ramps.entries()) {
      const cells = palette_colors[indices[place] ?? -1] ?? [];
      for (const [row, cell] of cells.slice(first_row, first_row + row_count).entries()) {
        colors.set(channels(cell), (first_row + row) * 8 + 4);
      }
    }
    return colors;
  }

  #copy(source: TextureSource, look: Look): Copy {
    const key = this.#key(look);
    const copies = kept(this.#copies, source, () => new Map<string, Copy>());
    return kept(copies, key, () => {
      const { width, height, resolution, scaleMode, addressMode } = source;
      const size = { width, height, resolution };
      const target = RenderTexture.create({ ...size, scaleMode, addressMode, antialias: false });
      const copy = { colors: this.#colors(look), target, frames: new Map() };
      this.#draw(source, copy);
      return copy;
    });
  }

  /** A browser may drop what the GPU holds at any time. */
  #drawAll(): void {
    for (const [source, copies] of this.#copies) {
      for (const copy of source.destroyed ? [] : copies.values()) this.#draw(source, copy);
    }
  }

  #draw(art: TextureSource, { colors, target }: Copy): void {
    const rows = colors.length / 8;
    const uColors = new BufferImageSource({
      resource: colors,
      width: 2,
      height: rows,
      format: "rgba8unorm",
      alphaMode: "no-premultiply-alpha",
      scaleMode: "nearest",
    });
    const isStraight = art.alphaMode === "no-premultiply-alpha";
    const shader = new Shader({
      glProgram: GlProgram.from({
        name: "palswap",
        vertex: VERTEX,
        fragment: isStraight ? FRAGMENT : `#define PALSWAP_PREMULTIPLIED${FRAGMENT}`,
        preferredFragmentPrecision: "highp",
      }),
      resources: { uArt: art, uColors, size: { uRows: { value: rows, type: "f32" } } },
    });
    const geometry = new MeshGeometry({});
    const container = new Mesh({ geometry, shader });
    this.#renderer.render({ container, target, clear: true, clearColor: [0, 0, 0, 0] });
    for (const used of [container, geometry, shader, uColors]) used.destroy();
  }
}

function kept<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

function find<Item extends { name: string }>(kind: string, name: string, items: readonly Item[]) {
  const found = items.find((item) => item.name === name);
  if (found) return found;
  const known = items.map((item) => item.name).join(", ");
  throw new Error(`palswap: there is no ${kind} "${name}"; there are: ${known}`);
}

/** The four bytes of `#rrggbb` or `#rrggbbaa`. */
function channels(hex: string): number[] {
  return [1, 3, 5, 7].map((at) => Number.parseInt(hex.slice(at, at + 2) || "ff", 16));
}
