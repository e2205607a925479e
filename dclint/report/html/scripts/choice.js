// One thing is chosen at a time. It lights its nodes, their batches and the findings that remove them.

let choice = null;

function chooseBatch(batch, { bySlider = false } = {}) {
  if (!bySlider && choice?.subject === batch) return clearChoice();
  const lights = { items: batch.items, findings: findingsOfBatches([batch]), detail: describeBatch(batch) };
  light({ subject: batch, view: batch.row, ...lights });
  setSlider(batch.index + 1);
  stage.dimmed = false;
  followLit({ enlarge: !bySlider });
  if (!bySlider) focusOn(batch.row);
}

function chooseNode(item, { inPicture = false } = {}) {
  const findings = distinct([...item.mendedBy, ...item.findings]);
  light({ subject: item, view: item.batch.row, items: [item], findings, detail: describeNode(item) });
  if (!inPicture) followLit({ enlarge: true });
  focusOn(item.batch.row);
}

function chooseReason(reason) {
  if (choice?.subject === reason) return clearChoice();
  const items = reason.batches.flatMap((batch) => batch.items);
  light({
    subject: reason,
    view: reason.row,
    items,
    findings: findingsOfBatches(reason.batches),
    detail: describeReason(reason),
  });
  followLit({ enlarge: true });
  focusOn(reason.row);
}

function chooseFinding(finding) {
  const { items, view } = finding;
  const moves = movesOf(finding.steps, stage.model);
  light({
    subject: finding,
    view,
    items,
    moves,
    findings: [finding],
    opened: finding,
    detail: describeFinding(items, moves),
  });
  followLit({ enlarge: true });
  focusOn(view);
}

// A step or a node of the open finding, which stays open.
function chooseWithin(finding, view, items, steps) {
  if (choice?.view === view || !items.length) return chooseFinding(finding);
  const moves = movesOf(steps, stage.model).filter((move) => items.includes(move.item));
  const detail = items.length === 1 ? describeNode(items[0]) : describeFinding(items, moves);
  light({ subject: view, view, items, moves, findings: [finding], opened: finding, detail });
  followLit({ enlarge: true });
}

function light({ subject, view, items, findings, detail, moves = [], opened = null }) {
  const staysOpen = opened && choice?.opened === opened;
  putOut(opened);
  const batches = batchesOf(items);
  const lists = [
    batches.map((batch) => batch.row),
    batches.map((batch) => batch.reasonRow),
    findings.map((finding) => finding.view),
  ];
  const views = [...lists.flat(), ...batches.map((batch) => batch.segment)];
  choice = { subject, view, views, opened };
  view.ariaCurrent = 'true';
  for (const lit of views) lit.classList.add('lit');
  if (opened) openFinding(opened);
  $('#strip').classList.toggle('choosing', !batches.includes(subject) && batches.length > 0);
  fill($('#detail'), detail).scrollTop = 0;
  Object.assign(stage, { lit: items.filter((item) => item.box), moves, dimmed: true });
  setSlider(stage.model.batches.length);
  for (const list of lists) {
    const first = list.includes(view) ? view : list[0];
    if (first && !(staysOpen && first === opened.view)) reveal(first);
  }
  redraw();
}

function putOut(keptOpen = null) {
  if (!choice) return;
  choice.view.ariaCurrent = null;
  for (const view of choice.views) view.classList.remove('lit');
  if (choice.opened && choice.opened !== keptOpen) closeFinding(choice.opened);
  choice = null;
}

function clearChoice() {
  putOut();
  $('#strip').classList.remove('choosing');
  fill($('#detail'), [hint()]);
  Object.assign(stage, { lit: [], moves: [] });
  setSlider(stage.model.batches.length);
  followLit({ enlarge: false });
}

function focusOn(member) {
  makeStop(member);
  member.focus({ preventScroll: true });
}
