import { Lock, LockOpen } from "lucide-preact";
import { changeRamp } from "../model/ramps";
import { type Ramp, shadesOf } from "../model/work";
import { edit, pickedShade, ramp, ramps, shown, variant } from "../state/store";
import { Button, Strip } from "./controls";
import { useInSight } from "./scrolling";

export function RampList() {
  return (
    <section class="ramps" aria-labelledby="ramps">
      <h2 id="ramps">Ramps</h2>
      <ul>
        {ramps.value.map((own) => (
          <RampRow key={own.name} own={own} isChosen={own === ramp.value} />
        ))}
      </ul>
      <p>Lock a ramp to keep it as drawn, such as a face.</p>
    </section>
  );
}

function RampRow({ own, isChosen }: { own: Ramp; isChosen: boolean }) {
  const item = useInSight<HTMLLIElement>(isChosen);
  const pick = (event: MouseEvent) => {
    const place = (event.target as HTMLElement).dataset.place ?? own.colors.length >> 1;
    pickedShade.value = own.colors[Number(place)];
  };
  return (
    <li ref={item}>
      <button type="button" class="ramp" aria-current={isChosen} onClick={pick}>
        <span class="name">{own.name}</span>
        <Strip colors={shadesOf(own, isChosen ? shown.value : variant.value)} />
      </button>
      <Button
        label={`Lock ${own.name}`}
        icon={own.isLocked ? Lock : LockOpen}
        bare="always"
        hint="a locked ramp stays as drawn"
        isPressed={own.isLocked}
        onClick={() => edit((now) => changeRamp(now, own.name, { isLocked: !own.isLocked }))}
      />
    </li>
  );
}
