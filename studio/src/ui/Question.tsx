import { FilePlus2, ImagePlus, Palette, Replace } from "lucide-preact";
import { count } from "../model/names";
import { type Answer, open, question } from "../state/opening";
import { work } from "../state/store";
import { Dialog, Offer } from "./controls";

const MOST_NAMED = 5;

/** Asks whether some art starts new work, joins this, replaces some of it, or only lends its colors. */
export function Question() {
  if (!question.value) return null;
  const [{ files, purpose, art, namesakes }, name] = [question.value, work.value?.name];
  const close = () => (question.value = undefined);
  const answer = (own: Answer | undefined) => () => {
    close();
    open(files, own ? purpose : "palette", own);
  };
  const more = namesakes.length > MOST_NAMED ? ` and ${namesakes.length - MOST_NAMED} more` : "";
  return (
    <Dialog title={`Open ${art.length > 1 ? count(art.length, "sprite") : art[0]}`} onClose={close}>
      {namesakes[0] && (
        <Offer icon={Replace} title="Replace" onClick={answer("replace")}>
          It takes the place of your {namesakes.slice(0, MOST_NAMED).join(", ") + more}, and the
          variants stay.
        </Offer>
      )}
      <Offer
        icon={ImagePlus}
        title={`Add to ${name}`}
        isPrimary={!!namesakes[0]}
        onClick={answer("beside")}
      >
        All the sprites stay, and share one set of ramps and variants.
      </Offer>
      <Offer icon={FilePlus2} title="Start anew" isPrimary={!namesakes[0]} onClick={answer("new")}>
        You find {name} again under New.
      </Offer>
      <Offer icon={Palette} title="Use as a palette" onClick={answer(undefined)}>
        You get a variant of {name} in those colors.
      </Offer>
    </Dialog>
  );
}
