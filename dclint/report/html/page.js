// The list of files. Only the open file is ever drawn.

function fileRow(file) {
  const count = span('share', element('b', '', file.total), ` / ${file.budget}`);
  if (file.growth) count.prepend(file.growth > 0 ? span('tag bad', '+', file.growth) : span('tag good', file.growth), ' ');
  const name = lastName(file.path);
  const folder = span('folder muted', file.path.slice(0, -name.length));
  const row = choice('file', () => openFile(file), span('name', name), count, folder, span('bar'));
  row.title = file.path;
  row.classList.toggle('over', file.total > file.budget);
  row.style.setProperty('--share', Math.min(1, file.total / (file.budget || 1)));
  return row;
}

// The address names the open file, so a link can point at it.
function anchorOf(file) {
  return `#${encodeURIComponent(file.path)}`;
}

function openFile(file) {
  for (const other of content.files) other.row.ariaCurrent = other === file ? 'true' : null;
  showFile(file);
  if (/^(file|https?):$/.test(location.protocol)) history.replaceState(null, '', anchorOf(file));
}

function openLinkedFile() {
  const file = content.files.find((one) => anchorOf(one) === location.hash) ?? content.files[0];
  if (!file) return;
  openFile(file);
  reveal(file.row);
}

function filterFiles() {
  const terms = $('#filter').value.toLowerCase().split(/\s+/);
  const matches = content.files.filter((file) => terms.every((term) => file.keywords.includes(term)));
  fill($('#files'), matches.map((file) => file.row));
}

for (const file of content.files) {
  file.row = fileRow(file);
  file.keywords = [file.path, ...file.findings.map((finding) => finding.rule)].join(' ').toLowerCase();
}
$('#summary').textContent = content.summary;
fillList($('#errors'), content.errors);
fillList($('#notes'), content.notes);
filterFiles();
openLinkedFile();

$('#filter').oninput = filterFiles;
$('#filter').onkeydown = ({ key, isComposing }) => {
  if (key === 'Enter' && !isComposing) $('#files button')?.click();
};
window.onhashchange = openLinkedFile;
document.onkeydown = (event) => {
  if (event.key === 'Escape') clearChoice();
  if (event.key === '/' && event.target !== $('#filter')) {
    event.preventDefault();
    $('#filter').focus();
  }
};
