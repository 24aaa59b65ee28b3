import type { Coverage } from "../../wasm/palswap_wasm";
import type { Ramp, Work } from "./work";

/** How much of the art some ramps cover, going by the figure that the gallery shows first. */
export function coverageOf(work: Work, ramps: readonly Ramp[]): Coverage {
  const pixels = work.sprites[0]?.picture.coverage ?? {};
  return ramps.map((ramp) => [ramp, ramp.colors.reduce((sum, own) => sum + (pixels[own] ?? 0), 0)]);
}
