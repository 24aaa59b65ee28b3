import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const PACKED = "?packed";

/** `import text from "./file?packed"` gives a file's bytes, gzipped and in Base64. */
const packed: Plugin = {
  name: "packed",
  enforce: "pre",
  load(id) {
    if (!id.endsWith(PACKED)) return;
    const bytes = gzipSync(readFileSync(id.slice(0, -PACKED.length)), { level: 9 });
    return { code: `export default "${bytes.toString("base64")}"`, moduleType: "js" };
  },
};

export default defineConfig({
  plugins: [packed, viteSingleFile()],
  build: { modulePreload: false, rolldownOptions: { input: "palswap-studio.html" } },
});
