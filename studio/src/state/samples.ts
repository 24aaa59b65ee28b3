import slime from "../../../addons/palswap/example/slime.png?packed";
import village from "../../../addons/palswap/example/village/village.png?packed";
import villager from "../../../addons/palswap/example/village/villager.png?packed";
import { unpack } from "../engine/packed";
import type { Incoming } from "./incoming";
import { PROJECT_FILE } from "./projects";

const VILLAGER_PROJECT = `version = 2
[sets.villager]
sprites = ["art/villager.png"]
ramps.shirt = { colors = ["#8a2138", "#cc3a42", "#f2705e"], palettes.original = {} }
ramps.hair = { colors = ["#4f2b22", "#7d4529", "#a86a38"], palettes.original = {} }
ramps.skin = { colors = ["#c47f63", "#eaae88", "#fbd3ad"], palettes.original = {} }
ramps.pants = { colors = ["#2a3563", "#41568f"], palettes.original = {} }
ramps.shoes = ["#5c3d33"]
ramps.outline = ["#241a2b"]
`;

export interface Sample {
  readonly name: string;
  /** The bytes of a PNG file. */
  readonly art: Uint8Array<ArrayBuffer>;
  readonly project?: string;
}

export const SAMPLES: readonly Sample[] = [
  { name: "villager", art: unpack(villager), project: VILLAGER_PROJECT },
  { name: "slime", art: unpack(slime) },
  { name: "village", art: unpack(village) },
];

export function filesOf({ name, art, project }: Sample): Incoming[] {
  const file = (path: string, part: BlobPart) => ({
    path,
    blob: new Blob([part]),
    isFromFolder: false,
  });
  return project
    ? [file(PROJECT_FILE, project), file(`art/${name}.png`, art)]
    : [file(`${name}.png`, art)];
}
