// The list of files, with its filter and its order.

const shareOfBudget = (file) => file.total / (file.budget || 1);
const ORDERS = {
  cost: (one, other) => other.total - one.total,
  saving: (one, other) => other.saving - one.saving,
  budget: (one, other) => shareOfBudget(other) - shareOfBudget(one),
  name: (one, other) => one.name.localeCompare(other.name),
};
const DEFAULT_ORDER = 'cost';
const listing = { filter: '', order: DEFAULT_ORDER, files: [] };

function savingCell(saving) {
  return saving > 0 ? span('saving good', `−${saving}`) : span('saving muted', '–');
}

function fileRow(file) {
  const tone = file.total > file.budget ? 'bad' : 'good';
  const growth = file.growth > 0 ? span('tag bad', `+${file.growth}`) : span('tag good', file.growth);
  const title = div(
    '',
    span('name', lastName(file.name)),
    ' ',
    file.growth !== 0 && growth,
    div('folder', withQuietFolders(folderOf(file.name))),
  );
  const row = element(
    'a',
    'file row',
    div('who', thumbnailOf(file), title),
    element('b', `cost ${tone}`, file.total),
    savingCell(file.saving),
    div('budget muted', file.budget, meter(shareOfBudget(file), tone)),
  );
  row.href = addressOf(file);
  return row;
}

function listFiles(filter, order) {
  const terms = filter.toLowerCase().replaceAll('\\', '/').split(/\s+/);
  const files = content.files.filter((file) => terms.every((term) => file.keywords.includes(term)));
  Object.assign(listing, { filter, order, files: files.sort(ORDERS[order]) });
  fillGroup(
    $('#files'),
    files.map((file) => file.row),
  );
  if ($('#filter').value !== filter) $('#filter').value = filter;
  for (const button of $('#sorting').children) button.ariaPressed = button.dataset.sort === order;
  $('#matches').textContent = say('matches', { count: files.length, total: content.files.length });
  fill($('#totals'), [
    span('', files.length === content.files.length ? say('project-total') : say('matches-total')),
    element('b', 'cost', sum(files.map((file) => file.total))),
    savingCell(sum(files.map((file) => file.saving))),
  ]);
}

function drawFiles() {
  for (const file of content.files) {
    file.row = fileRow(file);
    file.keywords = [file.name, ...file.findings.map((finding) => finding.rule)].join(' ').toLowerCase();
  }
  listFiles('', DEFAULT_ORDER);
}
