// One file's views, and the choice that links them.

const content = JSON.parse($('#content').textContent);
const MAX_NAMES = 30;
const MAX_NUMBERED = 150; // a longer strip has no room for numbers on any screen
let chosen = null;
let lit = [];

// Numbers the batches by their draw calls, and links batches, items and findings both ways.
function modelOf(file) {
  let calls = 0;
  const batches = file.batches.map((saved, index) => {
    const first = calls + 1;
    calls += saved.calls;
    const number = saved.calls > 1 ? `${first}–${calls}` : saved.calls ? `${first}` : '–';
    const batch = { ...saved, index, number, overBudget: calls > file.budget };
    batch.items = saved.items.map(([id, node, kind, box]) => ({ id, node, kind, box, batch, findings: [] }));
    return batch;
  });
  const items = batches.flatMap((batch) => batch.items);
  const byId = new Map(items.map((item) => [item.id, item]));
  const findings = file.findings.map((saved) => {
    const finding = { ...saved, items: saved.items.map((id) => byId.get(id)).filter(Boolean) };
    for (const item of finding.items) item.findings.push(finding);
    return finding;
  });
  return { batches, items, findings };
}

function clearChoice() {
  chosen?.removeAttribute('aria-current');
  for (const view of lit) view.classList.remove('lit');
  [chosen, lit] = [null, []];
  $('main').classList.remove('choosing');
  describe([]);
}

// Lights up some items, their batches and their findings. Choosing the same thing again clears it.
function choose(button, items, findings = items.flatMap((item) => item.findings)) {
  const again = button === chosen;
  clearChoice();
  if (again) return;
  const batches = [...new Set(items.map((item) => item.batch))];
  const groups = [
    items.map((item) => item.view).filter(Boolean),
    batches.map((batch) => batch.row),
    batches.map((batch) => batch.segment),
    batches.map((batch) => batch.reasonRow),
    findings.map((finding) => finding.view),
  ];
  chosen = button;
  lit = [button, ...groups.flat()];
  chosen.setAttribute('aria-current', 'true');
  for (const view of lit) view.classList.add('lit');
  $('main').classList.toggle('choosing', items.length > 0);
  describe(items);
  for (const [first] of groups) if (first && first.parentNode !== button.parentNode) reveal(first);
}

function listed(names) {
  const distinct = [...new Set(names)].filter(Boolean);
  const rest = distinct.length - MAX_NAMES;
  return distinct.slice(0, MAX_NAMES).join(', ') + (rest > 0 ? ` … +${rest}` : '');
}

function describe(items) {
  $('#hint').hidden = items.length > 0;
  $('#detail dl').hidden = !items.length;
  $('#detail-nodes').textContent = listed(items.map((item) => item.node));
  $('#detail-texture').textContent = listed(items.map((item) => item.batch.texture)) || '–';
  $('#detail-material').textContent = listed(items.map((item) => item.batch.material)) || '–';
}

function drawBatches(batches) {
  for (const batch of batches) {
    const onChoose = (button) => choose(button, batch.items);
    const subject = { texture: batch.texture, material: batch.material, renderer: batch.items[0].kind }[batch.reason];
    const reason = content.reasons[batch.reason] + (subject ? ` · ${lastName(subject)}` : '');
    const names = span('names', listed(batch.items.map((item) => lastName(item.node))));
    if (batch.stage) names.prepend(span('tag', batch.stage), ' ');
    batch.row = tinted(choice('batch', onChoose, span('number', batch.number), names, span('reason', reason)), batch);
    batch.row.title = `${batch.reason}: ${reason}`;
    batch.segment = tinted(choice('segment', onChoose, batches.length > MAX_NUMBERED ? '' : span('', batch.number)), batch);
    batch.segment.title = `${batch.number} ${reason}`;
    batch.segment.style.flexGrow = batch.calls;
    batch.segment.classList.toggle('over', batch.overBudget);
  }
  fill($('#batches'), batches.map((batch) => batch.row));
  fill($('#strip'), batches.filter((batch) => batch.calls).map((batch) => batch.segment));
}

function drawReasons(batches) {
  const reasons = new Map();
  for (const batch of batches) {
    if (!reasons.has(batch.reason)) reasons.set(batch.reason, { id: batch.reason, calls: 0, batches: [] });
    reasons.get(batch.reason).calls += batch.calls;
    reasons.get(batch.reason).batches.push(batch);
  }
  const rows = [...reasons.values()].sort((a, b) => b.calls - a.calls).map((reason, _, [costliest]) => {
    const onChoose = (button) => choose(button, reason.batches.flatMap((batch) => batch.items));
    const row = choice('cause', onChoose, element('b', '', reason.calls), span('', content.reasons[reason.id]));
    row.style.setProperty('--share', reason.calls / (costliest.calls || 1));
    for (const batch of reason.batches) batch.reasonRow = row;
    return row;
  });
  fill($('#reasons'), rows);
}

function drawFindings(findings) {
  for (const finding of findings) {
    finding.view = choice(
      `finding ${finding.severity}`,
      (button) => choose(button, finding.items, [finding]),
      span('heading', element('b', '', `+${finding.cost}`), span('rule', finding.rule), span('muted', finding.severity)),
      span('message', finding.message),
      span('remedy', finding.remedy),
      span('muted', finding.remarks),
      span('why', content.rules[finding.rule]),
    );
  }
  fill($('#findings'), findings.map((finding) => finding.view));
}

function showFile(file) {
  clearChoice();
  $('main').hidden = false;
  $('#path').textContent = file.path;
  $('#total').textContent = file.total;
  $('#unit').textContent = file.unit;
  $('#facts').replaceChildren(...file.facts.map(([tone, text]) => span(`tag ${tone}`, text)));
  $('#assumptions').hidden = !file.assumptions.length;
  $('#assumptions summary').textContent = file.estimate;
  fillList($('#assumptions ul'), file.assumptions);

  const { batches, items, findings } = modelOf(file);
  drawBatches(batches);
  drawReasons(batches);
  drawFindings(findings);
  drawLayout(items, (button, item) => choose(button, [item, ...item.batch.items.filter((other) => other !== item)]));
}
