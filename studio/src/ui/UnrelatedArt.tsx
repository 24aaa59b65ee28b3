import { FilePlus2, ImagePlus, Palette } from "lucide-preact";
import { count, fileName } from "../model/names";
import { open, type Purpose, unrelatedArt } from "../state/opening";
import { work } from "../state/store";
import { Dialog, Offer } from "./controls";

/** Asks whether some unrelated art starts new work, joins this, or only lends its colors. */
export function UnrelatedArt() {
  const [files, name] = [unrelatedArt.value, work.value?.name];
  if (!files[0]) return null;
  const close = () => (unrelatedArt.value = []);
  const answer = (purpose: Purpose) => () => {
    close();
    open(files, purpose);
  };
  const what = files.length > 1 ? count(files.length, "sprite") : fileName(files[0].path);
  return (
    <Dialog title={`Open ${what}`} onClose={close}>
      <Offer icon={FilePlus2} title="Start anew" isPrimary onClick={answer("new")}>
        It takes the place of {name}, which Undo brings back until you reload or close the page.
      </Offer>
      <Offer icon={ImagePlus} title={`Add to ${name}`} onClick={answer("beside")}>
        The sprites then share one set of ramps and variants.
      </Offer>
      <Offer icon={Palette} title="Use as a palette" onClick={answer("palette")}>
        You get a variant of {name} in those colors.
      </Offer>
    </Dialog>
  );
}
