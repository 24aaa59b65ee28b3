// Checks the format of Lua files, or with --write fixes it. StyLua's own command is not on npm.

import { readFileSync, writeFileSync } from "node:fs";
import * as stylua from "@johnnymorganz/stylua";

for (const path of process.argv.filter((word) => word.endsWith(".lua"))) {
  const config = Object.assign(stylua.Config.new(), {
    column_width: 100,
    indent_type: stylua.IndentType.Spaces,
    indent_width: 2,
    collapse_simple_statement: stylua.CollapseSimpleStatement.Always,
  });
  const text = readFileSync(path, "utf8");
  const formatted = stylua.formatCode(text, config, undefined, stylua.OutputVerification.Full);
  if (process.argv.includes("--write")) {
    writeFileSync(path, formatted);
  } else if (formatted !== text) {
    console.error(`${path} is not formatted; run npm run format in shaders/`);
    process.exitCode = 1;
  }
}
