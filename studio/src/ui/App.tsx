import { useSignal } from "@preact/signals";
import { Download, FilePlus2, ImagePlus, Redo2, Undo2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import icon from "../../../docs/icon.png";
import { typedName } from "../model/names";
import { askForFiles, dropped, pasted } from "../state/incoming";
import { open } from "../state/opening";
import { isRestored, isSaved, slot } from "../state/saving";
import { edit, future, past, redo, undo, work } from "../state/store";
import { tasksLeft } from "../state/tasks";
import { Button, Field } from "./controls";
import { Downloads } from "./Downloads";
import { Gallery } from "./Gallery";
import { Inspector } from "./Inspector";
import { Notices, SavingTrouble } from "./Messages";
import { Question } from "./Question";
import { RampList } from "./RampList";
import { lastDownload } from "./Recents";
import { SpriteList } from "./SpriteList";
import { Stage } from "./Stage";
import { onShortcut } from "./shortcuts";
import { backdrop } from "./view";
import { Welcome } from "./Welcome";

export function App() {
  return (
    <div class="app" data-backdrop={backdrop} aria-busy={tasksLeft.value > 0}>
      <Header />
      <SavingTrouble />
      <Body />
      <Question />
      <Notices />
      <DropZone />
    </div>
  );
}

function Body() {
  if (!work.value) return isRestored.value ? <Welcome /> : null;
  return (
    <main class="studio">
      <Stage />
      <div class="lists">
        <SpriteList />
        <RampList />
      </div>
      <Inspector />
      <Gallery />
    </main>
  );
}

function Header() {
  const [now, isOffering] = [work.value, useSignal(false)];
  const rename = (text: string) => edit((own) => ({ ...own, name: typedName(text, []) }));
  return (
    <header class="top">
      <h1>
        <img src={icon} alt="" />
        <span>
          palswap <span>studio</span>
        </span>
      </h1>
      {now && <Field label="Project name" value={now.name} onEnter={rename} />}
      {now && <Saved />}
      <span class="spacer" />
      <Button
        label="Undo"
        icon={Undo2}
        bare="always"
        hint="Ctrl+Z"
        isDisabled={past.value.length === 0}
        onClick={undo}
      />
      <Button
        label="Redo"
        icon={Redo2}
        bare="always"
        hint="Ctrl+Shift+Z"
        isDisabled={future.value.length === 0}
        onClick={redo}
      />
      {now && (
        <>
          <Button
            label="New"
            icon={FilePlus2}
            bare="narrow"
            hint="this work stays saved, and is listed there"
            onClick={() => edit(() => undefined)}
          />
          <Button
            label="Add art"
            icon={ImagePlus}
            bare="narrow"
            hint="more sprites that share these colors"
            onClick={() => open(askForFiles(), "art")}
          />
          <Button
            label="Download"
            icon={Download}
            isPrimary
            onClick={() => (isOffering.value = true)}
          />
        </>
      )}
      {isOffering.value && <Downloads onClose={() => (isOffering.value = false)} />}
    </header>
  );
}

function Saved() {
  if (slot.value?.isChangedElsewhere) return <span class="saved name">Changed in another tab</span>;
  return (
    <span class="saved name">
      {isSaved.value && `Saved in this browser · ${lastDownload(slot.value?.downloadedAt)}`}
    </span>
  );
}

/** The whole page takes drops, pastes and shortcuts. */
function DropZone() {
  const isOver = useSignal(false);
  useEffect(() => {
    const stop = new AbortController();
    const withFiles = (action: (transfer: DataTransfer) => void) => (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      action(event.dataTransfer);
    };
    const drop = (transfer: DataTransfer) => {
      isOver.value = false;
      open(dropped(transfer));
    };
    addEventListener(
      "dragover",
      withFiles(() => (isOver.value = true)),
      stop,
    );
    addEventListener("dragleave", (event) => (isOver.value &&= !!event.relatedTarget), stop);
    addEventListener("drop", withFiles(drop), stop);
    addEventListener("paste", (event) => open(pasted(event.clipboardData?.files ?? [])), stop);
    addEventListener("keydown", onShortcut, stop);
    return () => stop.abort();
  }, []);
  return isOver.value ? (
    <div class="drop">
      <p>Drop art, a palette, a recolored copy or a project</p>
    </div>
  ) : null;
}
