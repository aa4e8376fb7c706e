"use strict";

/** Turn a list of steps, each with its own figure, into one stage beside the list. */
function stepThrough(section) {
  const list = section.querySelector("ol");
  const figures = [...list.children].map((item) => item.querySelector("figure"));
  if (!figures.some(Boolean)) return;

  const make = (tag, className, ...children) => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  };
  const steps = [...list.children].map((item) => {
    item.replaceChildren(make("button", "", item.querySelector("span")));
    return item.firstChild;
  });
  const back = make("button", "back", "Back");
  const next = make("button", "next", "Next");
  const counter = make("output", "");
  const stage = make("div", "stage");
  const stepper = make("p", "stepper", back, next, counter);
  stepper.hidden = steps.length === 1;
  section.append(make("div", "beside stepping", stage, make("div", "", stepper, list)));

  list.tabIndex = -1; // Browsers make a list that scrolls a stop of its own.

  let current = 0;
  function show(wanted) {
    const hadFocus = steps.includes(document.activeElement);
    current = Math.max(0, Math.min(steps.length - 1, wanted));
    stage.replaceChildren(figures[current] ?? make("p", "", "This step has no drawing."));
    steps.forEach((step, index) => {
      step.tabIndex = index === current ? 0 : -1;
      step.ariaCurrent = index === current ? "step" : null;
    });
    back.ariaDisabled = String(current === 0);
    next.ariaDisabled = String(current === steps.length - 1);
    counter.textContent = `Step ${current + 1} of ${steps.length}`;
    if (list.scrollHeight > list.clientHeight) {
      list.scrollTop = steps[current].offsetTop - list.clientHeight / 3;
    }
    if (hadFocus) steps[current].focus();
  }

  back.onclick = () => show(current - 1);
  next.onclick = () => show(current + 1);
  steps.forEach((step, index) => (step.onclick = () => show(index)));
  section.onkeydown = (event) => {
    const wanted = {
      ArrowLeft: current - 1,
      ArrowUp: current - 1,
      ArrowRight: current + 1,
      ArrowDown: current + 1,
      Home: 0,
      End: steps.length - 1,
    }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(wanted);
  };
  show(0);
}

document.querySelectorAll(".steps").forEach(stepThrough);

// A link to a folded result opens it, and paper shows everything.
const unfold = () => document.querySelector("details:target")?.setAttribute("open", "");
addEventListener("hashchange", unfold);
unfold();
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll(".fold, .entry")) fold.open = true;
});
