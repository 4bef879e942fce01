// Steps through the fight. The page is whole without this, and shows how the fight ended.
{
  const STEP_TIME = 1600;
  const SWIPE = 60;

  const root = document.documentElement, element = id => document.getElementById(id);
  const steps = [...document.querySelectorAll(".step")];
  const sides = [...document.querySelectorAll(".side ul")];
  const changes = [...element("changes").content.children];
  const marks = [...element("timeline").children].map(link => ({ link, step: steps.indexOf(element(link.hash.slice(1)).closest(".step")) }));
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const tiles = new Map();
  let current = 0, timer = 0;

  function moveGauges(from, to) {
    const was = new Map([...from.querySelectorAll(".gauge")].map(gauge => [gauge.dataset.label, gauge.firstChild.style.width]));
    for (const { dataset, firstChild: bar } of to.querySelectorAll(".gauge")) {
      bar.animate({ width: [was.get(dataset.label) ?? "0%", bar.style.width] }, { duration: 500, easing: "ease-out" });
    }
    to.animate({ opacity: [0.3, 1] }, 500);
  }

  function showTable(seq) {
    const wanted = new Map();
    for (const change of changes) {
      if (Number(change.dataset.at) <= seq) wanted.set(change.dataset.who, change.firstElementChild);
    }
    const members = sides.map(() => []), changed = [];
    for (const [who, model] of wanted) {
      if (!model) continue;
      const old = tiles.get(who);
      if (old?.model !== model) tiles.set(who, { model, tile: document.importNode(model, true) });
      if (old && old.model !== model) changed.push([old.tile, tiles.get(who).tile]);
      members[model.dataset.side].push(tiles.get(who).tile);
    }
    sides.forEach((side, at) => side.replaceChildren(...members[at]));
    for (const [from, to] of isStill ? [] : changed) moveGauges(from, to);
    if (changed.length) element("sides").scrollTop = changed.at(-1)[1].offsetTop - element("sides").offsetTop - element("sides").clientHeight / 2;
  }

  function go(to, { scroll = true } = {}) {
    current = Math.max(0, Math.min(to, steps.length - 1));
    steps.forEach((step, at) => {
      step.classList.toggle("now", at === current);
      step.classList.toggle("later", at > current);
    });
    showTable(Number(steps[current].dataset.end));
    element("slider").value = current;
    const mark = marks.findLast(each => each.step <= current);
    for (const each of marks) each.link.classList.toggle("now", each === mark);
    if (mark) element("timeline").scrollTo(mark.link.offsetLeft - 100, mark.link.offsetTop - 30);
    for (const line of document.querySelectorAll("svg line")) {
      for (const end of ["x1", "x2"]) line.setAttribute(end, `${(100 * current) / Math.max(1, steps.length - 1)}%`);
    }
    if (scroll) steps[current].scrollIntoView({ block: "nearest", behavior: isStill ? "auto" : "smooth" });
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
    element("play").textContent = "Play";
  }

  function playOrStop() {
    if (timer) return stop();
    go(current === steps.length - 1 ? 0 : current + 1);
    element("play").textContent = "Stop";
    timer = setInterval(() => (current < steps.length - 1 ? go(current + 1) : stop()), STEP_TIME);
  }

  function stepTo(to, options) {
    stop();
    go(to, options);
  }

  function followLink() {
    const row = element(location.hash.slice(1)), step = row?.closest(".step");
    row?.closest("details")?.setAttribute("open", "");
    if (step) stepTo(steps.indexOf(step));
  }

  function onKey(event) {
    if (event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
    const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: steps.length - 1 }[event.key];
    if (to !== undefined) stepTo(to);
    else if (event.key === "p") playOrStop();
    else if (event.key === "o") steps[current].toggleAttribute("open");
    else return;
    event.preventDefault();
  }

  function listenForSwipes() {
    let start;
    element("story").addEventListener("touchstart", event => ([start] = event.changedTouches), { passive: true });
    element("story").addEventListener("touchend", ({ changedTouches: [end] }) => {
      const across = end.clientX - start.clientX;
      if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(end.clientY - start.clientY))) stepTo(current - Math.sign(across));
    });
  }

  element("theme").addEventListener("click", () => {
    const isDark = root.style.colorScheme ? root.style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.style.colorScheme = isDark ? "light" : "dark";
  });
  // Where there is room, the charts stay in view beside the cards.
  const isWide = matchMedia("(min-width: 56rem)"), charts = element("charts");
  isWide.onchange = () => charts && element(isWide.matches ? "timeline" : "next").after(charts);
  isWide.onchange();
  // The stage keeps the height that the last step needs, so that the cards below it stay still.
  root.style.setProperty("--sides-height", `${element("sides").scrollHeight + 24}px`);
  root.classList.add("js");
  new ResizeObserver(() => root.style.setProperty("--stage-height", `${element("stage").offsetHeight}px`)).observe(element("stage"));

  if (steps.length) {
    element("back").addEventListener("click", () => stepTo(current - 1));
    element("on").addEventListener("click", () => stepTo(current + 1));
    element("play").addEventListener("click", playOrStop);
    element("slider").addEventListener("input", event => stepTo(Number(event.target.value)));
    steps.forEach((step, at) => step.addEventListener("click", () => stepTo(at, { scroll: false })));
    addEventListener("keydown", onKey);
    addEventListener("hashchange", followLink);
    listenForSwipes();
    go(0, { scroll: false });
    for (const step of steps) step.classList.remove("later"); // Until the replay starts, it is a page to read.
    followLink();
  }
}
