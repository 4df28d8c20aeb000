/** What the three React apps have in common. */

import { DndContext, type DragEndEvent } from "@dnd-kit/core";
import { SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { OTPInput, REGEXP_ONLY_DIGITS } from "input-otp";
import { type HTMLAttributes, type ReactNode, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";

import { CODE_LENGTH } from "./content.ts";
import { type State, current, moveStage, subscribe } from "./store.ts";

export const useStore = (): State => useSyncExternalStore(subscribe, current);

export function mount(app: ReactNode): void {
  createRoot(document.getElementById("app") as HTMLElement).render(app);
}

type SortableProps = HTMLAttributes<HTMLElement> & { ref: (element: HTMLElement | null) => void };
type DrawStage = (stage: string, props: SortableProps) => ReactNode;

function Stage({ stage, draw }: { stage: string; draw: DrawStage }): ReactNode {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id: stage });
  const style = { transform: CSS.Translate.toString(transform), transition, cursor: "grab" };
  return draw(stage, { ref: setNodeRef, style, ...attributes, ...listeners });
}

/** The items of a list that is reordered with pointer events. Those of the other apps use the browser's own drag. */
export function SortableStages({ draw }: { draw: DrawStage }): ReactNode {
  const { stages } = useStore();
  const drop = ({ active, over }: DragEndEvent): void => {
    if (over) moveStage(String(active.id), String(over.id));
  };
  return (
    <DndContext onDragEnd={drop} accessibility={{ container: document.body }}>
      <SortableContext items={[...stages]} strategy={verticalListSortingStrategy}>
        {stages.map((stage) => (
          <Stage key={stage} stage={stage} draw={draw} />
        ))}
      </SortableContext>
    </DndContext>
  );
}

export function CodeInput({ id }: { id: string }): ReactNode {
  return (
    <OTPInput
      id={id}
      maxLength={CODE_LENGTH}
      pattern={REGEXP_ONLY_DIGITS}
      containerClassName="slots"
      render={({ slots }) =>
        slots.map(({ char, isActive }, at) => (
          <div key={at} className={isActive ? "slot active" : "slot"}>
            {char}
          </div>
        ))
      }
    />
  );
}
