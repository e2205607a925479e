// Written by `dclint install cocos`. Lints each saved scene or prefab in the background and logs what it costs.
'use strict';

const { execFile } = require('child_process');
const fs = require('fs');
const path = require('path');
const WORDS = require('./words.json');

const QUIET_MS = 200; // one save can be announced several times
const MAX_FILES = 20; // more than this is a reimport or a branch switch
const MAX_FINDINGS = 10;
const LOGGERS = { info: 'log', warning: 'warn', error: 'error' };

const waiting = new Map(); // by file: its uuid, and whether it was saved or only opened
const totals = new Map(); // by file: its last count
let timer = null;
let running = null;

function inChinese() {
  return Editor.I18n?.getLanguage() === 'zh';
}

function say(key, values) {
  return WORDS[inChinese() ? 'zh' : 'en'][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// The Console reads `{type(target)}` as a link and has no escape for it, so braces become their full-width twins.
function plain(text) {
  return text
    .replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/\{/g, '｛')
    .replace(/\}/g, '｝');
}

function link(type, id) {
  return /^[\w+/=-]+$/.test(id ?? '') ? ` {${type}(${id})}` : '';
}

function log(severity, text, target = '') {
  console[LOGGERS[severity]](`[dclint] ${plain(text)}${target}`);
}

// The extension is shared through version control, so each computer's interpreter is named outside it.
function findPython() {
  const record = path.join(Editor.Project.path, '.dclint_local', 'python.txt');
  const recorded = fs.existsSync(record) && fs.readFileSync(record, 'utf8').trim();
  return process.env.DCLINT_PYTHON || recorded || (process.platform === 'win32' ? 'python' : 'python3');
}

function logFile(file, before, assetLink) {
  const { total } = file.draw_calls;
  const growth = total - (before ?? total);
  const count = growth ? `${before} -> ${total} (${growth > 0 ? '+' : ''}${growth})` : total;
  log(growth > 0 ? 'warning' : 'info', `${file.path}: ${say('count', { count, achievable: file.achievable })}`, assetLink);

  const findings = file.findings.filter((finding) => finding.extra_draw_calls || finding.severity !== 'info');
  for (const { severity, rule, extra_draw_calls: cost, message, remedy, node_id: id } of findings.slice(0, MAX_FINDINGS)) {
    log(severity, `${rule} +${cost} ${message} → ${remedy}`, link('node', id) || assetLink);
  }
  if (findings.length > MAX_FINDINGS) log('info', say('more', { count: findings.length - MAX_FINDINGS }));
}

function logReport(report, assets) {
  const assetOf = (result) => assets.get(path.resolve(Editor.Project.path, result.path));
  for (const file of report.files) {
    if (assetOf(file)?.saved) logFile(file, totals.get(file.path), link('asset', assetOf(file).uuid));
    totals.set(file.path, file.draw_calls.total);
  }
  for (const error of report.errors) {
    log('error', `${error.path}: ${error.message}`, link('asset', assetOf(error)?.uuid));
  }
}

function lintWaiting() {
  if (running || !waiting.size) return;
  const assets = new Map(waiting);
  waiting.clear();
  if (assets.size > MAX_FILES) {
    totals.clear();
    log('info', say('skipped', { count: assets.size }));
    return;
  }
  const python = findPython();
  const files = [...assets.keys()].map((file) => path.relative(Editor.Project.path, file));
  const args = ['-m', 'dclint', 'check', '--format', 'json', ...(inChinese() ? ['--lang', 'zh'] : []), '--', ...files];
  const env = { ...process.env, PYTHONUTF8: '1' };
  const options = { cwd: Editor.Project.path, env, maxBuffer: Infinity, timeout: 120000, windowsHide: true };
  const child = execFile(python, args, options, (error, stdout, stderr) => {
    if (running !== child) return; // the extension was unloaded
    running = null;
    try {
      logReport(JSON.parse(stdout), assets);
    } catch (unreadable) {
      log('error', say('failed', { python, cause: stderr.trim() || (error ?? unreadable).message }));
    }
    lintWaiting();
  });
  running = child;
}

async function enqueue(uuid, info, saved) {
  const { file } = (info?.file ? info : await Editor.Message.request('asset-db', 'query-asset-info', uuid)) ?? {};
  if (!/\.(scene|prefab)$/i.test(file ?? '')) return;
  const key = path.resolve(file);
  waiting.set(key, { uuid, saved: saved || waiting.get(key)?.saved });
  clearTimeout(timer);
  timer = setTimeout(lintWaiting, QUIET_MS);
}

exports.methods = {
  onAsset: (uuid, info) => enqueue(uuid, info, true),
  // Counting a file as it opens lets even its first save show a change.
  onOpen: (uuid) => uuid && enqueue(uuid, null, false),
};

exports.load = () => {};

exports.unload = () => {
  clearTimeout(timer);
  waiting.clear();
  running?.kill();
  running = null;
};
