// What a file that is no art does to the work.

import type { Role } from "../../wasm/palswap_wasm";
import { count, fileName, withoutExtension } from "../model/names";
import { changeRamp, newRamps, rampNamer } from "../model/ramps";
import { addVariants, checkRoom, type NewVariant } from "../model/variants";
import type { ColorMap, SpriteFile, Work } from "../model/work";
import { complain, tell } from "./notices";
import { pickShadeOf } from "./regrouping";
import { regrouped } from "./sprites";
import { variant } from "./store";
import { fitted } from "./variants";

/** The work with the variants that a palette, a palette texture or a copy gives, or with a mask's part. */
export async function withRole(
  now: Work | undefined,
  file: SpriteFile,
  role: Exclude<Role, { kind: "art" }>,
): Promise<Work> {
  const name = withoutExtension(fileName(file.path));
  const exact = (name: string, colors: ColorMap) => ({ name, colors, overridesLocks: true });
  if (!now) throw new Error("this is a palette; open some art first, and then drop it again");

  if (role.kind === "swaps") {
    tell(`added its ${count(role.named.length, "palette")} as variants`, file.path);
    const added = role.named.map((palette) => exact(...palette));
    return addVariants(now, added);
  }
  const own = name.startsWith(now.name) ? name.slice(now.name.length).replace(/^[-_ ]+/, "") : name;
  if (role.kind === "mask") {
    const [parted] = await regrouped(now, { ...role, bytes: file.bytes }, { kind: "apart" });
    const [part] = newRamps(now, parted);
    if (!part) throw new Error("all that this mask covers is locked; unlock it first");
    const free = rampNamer(parted.ramps)(own.replace(/[-_ ]*mask$/i, "") || "part");
    pickShadeOf(part);
    tell(`what this mask covers is now the ramp ${free}`, file.path);
    return changeRamp(parted, part.name, { name: free });
  }
  if (role.kind === "copy") {
    const taken = { kind: "copy", sprite: role.sprite, bytes: file.bytes } as const;
    const [parted, colors] =
      role.isPlain || now.isSmooth
        ? [now, role.colors]
        : await regrouped(now, taken, { kind: "apart" });
    if (role.mismatch)
      complain(`no recoloring gives all of this copy: ${role.mismatch}`, file.path);
    const parts = newRamps(now, parted).length;
    tell(
      `learned a variant from this copy${parts ? `, and set ${count(parts, "part")} apart for it` : ""}`,
      file.path,
    );
    return addVariants(parted, [exact(own, colors)]);
  }
  const [master, base, added] = [{ name, colors: role.colors }, variant.value, [] as NewVariant[]];
  const named = role.named.map(([own, colors]) => ({ name: own || name, colors }));
  checkRoom(now, named.length);
  for (const palette of named.length > 0 ? named : [master]) {
    const own = base ? `${base.name}_${palette.name}` : palette.name;
    added.push({ ...(await fitted(now, palette, base)), name: own, isDealt: false });
  }
  const what =
    named.length > 0
      ? `each of its ${count(named.length, "palette")}`
      : `these ${count(master.colors.length, "color")}`;
  tell(`added a variant in ${what}`, file.path);
  return addVariants({ ...now, master }, added);
}
