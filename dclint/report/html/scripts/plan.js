// The first view: the screens against their budgets, and the plan.

function drawScreens() {
  $('#screens-part').hidden = !content.screens.length;
  const share = (screen) => screen.total / (screen.budget || 1);
  content.screens.sort((one, other) => share(other) - share(one));
  fill($('#screens'), content.screens.map((screen) => {
    const tone = screen.total > screen.budget ? 'bad' : 'good';
    const count = div('count', element('strong', tone, screen.total), span('muted', `/ ${screen.budget}`));
    const facts = div('chips', ...screen.facts.map((fact) => span(`tag ${fact.tone}`, fact.text)));
    const about = div('', bold(screen.name), count, meter(share(screen), tone), facts);
    screen.row = element('a', 'card', thumbnailOf(screen), about);
    screen.row.href = addressOf(screen);
    return screen.row;
  }));
}

function drawPlan() {
  const { plan } = content;
  $('#plan').hidden = !plan;
  $('#options-part').hidden = !plan?.options.length;
  if (!plan) return;
  const after = plan.steps.length > 0 && ['→', element('strong', 'good', plan.after)];
  fill($('#plan-total'), [element('strong', '', plan.total), ...(after || []), span('', plan.unit)]);
  const most = Math.max(...plan.steps.map((step) => step.saves));
  fill($('#plan-steps'), plan.steps.map((step) => element('li', '', planStep(step, most))));
  fill($('#options'), plan.options.map(planOption));
}

function planStep(step, most) {
  const head = element('summary', '',
    div('gain', bold(`−${step.saves}`), meter(step.saves / most, 'good')),
    div('', div('', step.summary), div('chips', ...step.facts.map((fact) => span('tag plain', fact)))));
  const view = element('details', 'plan-step', head);
  // Hundreds of thumbnails are made only for a step that someone opens.
  view.addEventListener('toggle', () => view.append(div('body',
    element('code', '', step.command),
    fillList(element('ul', 'cautions'), step.cautions),
    assetTiles(step.assets),
    fillList(element('ul', 'paths'), step.files.map((file) => span('', fileLink(file.path), ' ', file.saves > 0 && span('good', `−${file.saves}`)))),
  )), { once: true });
  return view;
}

function planOption(option) {
  const head = element('summary', '',
    div('gain', bold(`→ ${option.after}`), meter(option.after / content.plan.total, 'plain')),
    div('', option.summary));
  return element('details', 'plan-step', head, div('body', fillList(element('ul', 'cautions'), option.cautions)));
}
