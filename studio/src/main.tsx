import { render } from "preact";
import icon from "../../docs/icon.png";
import { startEngine } from "./engine/client";
import { restore } from "./state/saving";
import { App } from "./ui/App";
import "./ui/base.css";
import "./ui/layout.css";
import "./ui/parts.css";

document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: icon }));
await startEngine();
render(<App />, document.body);
await restore();
