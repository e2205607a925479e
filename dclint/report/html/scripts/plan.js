// The first view: the screens against their budgets, and the plan.

const SCREENS_IN_ROW = 3; // opening the step shows them all

function drawScreens() {
  $('#screens-part').hidden = !content.screens.length;
  const share = (screen) => screen.total / (screen.budget || 1);
  content.screens.sort((one, other) => share(other) - share(one));
  fill(
    $('#screens'),
    content.screens.map((screen) => {
      const tone = screen.total > screen.budget ? 'bad' : 'good';
      const count = div('count', element('strong', tone, screen.total), span('muted', `/ ${screen.budget}`));
      const facts = div('chips', ...screen.facts.map((fact) => span(`tag ${fact.tone}`, fact.text)));
      const after = content.plan?.screens.find((planned) => planned.name === screen.name)?.after;
      if (after < screen.total) facts.append(span('tag good', say('after-plan', { count: after })));
      const about = div('', bold(screen.name), count, meter(share(screen), tone), facts);
      screen.row = element('a', 'card', thumbnailOf(screen), about);
      screen.row.href = addressOf(screen);
      return screen.row;
    }),
  );
}

function drawPlan() {
  const { plan } = content;
  $('#plan').hidden = !plan;
  $('#options-part').hidden = !plan?.options.length;
  if (!plan) return;
  const after = plan.steps.length > 0 && ['→', element('strong', 'good', plan.after)];
  fill($('#plan-total'), [element('strong', '', plan.total), ...(after || []), span('', plan.unit)]);
  const most = Math.max(...plan.steps.map((step) => step.saves));
  fill(
    $('#plan-steps'),
    plan.steps.map((step) => element('li', '', planStep(step, most))),
  );
  fillList($('#plan-notes'), plan.notes);
  fill($('#options'), plan.options.map(planOption));
}

function planStep(step, most) {
  const gain = div('gain', bold(`−${step.saves}`), meter(step.saves / most, 'good'));
  const forScreens = step.screens
    .slice(0, SCREENS_IN_ROW)
    .map(({ name, count }) => span('tag good', `${name} −${count}`));
  const facts = div('chips', ...forScreens, ...step.facts.map((fact) => span('tag plain', fact)));
  const view = element('details', 'plan-step', element('summary', '', gain, div('', div('', step.summary), facts)));
  // Hundreds of thumbnails are made only for a step that someone opens.
  view.addEventListener('toggle', () => view.append(planStepBody(step)), { once: true });
  return view;
}

function planStepBody(step) {
  const screens = step.screens.map(({ name, count }) => counted(screenLink(name), `−${count}`));
  const files = step.files.map(({ name, count }) => counted(fileLink(name), `−${count}`));
  const facts = factList([
    [say('helps'), pathList([...screens, ...files])],
    [say('edits'), pathList(step.edits)],
  ]);
  return div('body', element('code', '', step.command), cautionList(step), assetTiles(step.assets), facts);
}

function planOption(option) {
  const gain = div('gain', bold(`→ ${option.after}`), meter(option.after / content.plan.total, 'plain'));
  const screens = option.screens.map(({ name, count }) => counted(screenLink(name), `→ ${count}`));
  const body = div('body', cautionList(option), pathList(screens));
  return element('details', 'plan-step', element('summary', '', gain, div('', option.summary)), body);
}

const counted = (link, count) => span('', link, ' ', span('tag good', count));
const cautionList = ({ cautions }) => fillList(element('ul', 'cautions'), cautions);
