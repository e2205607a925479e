// Written by `dclint install cocos`. Lints each saved scene or prefab in the background and logs what it costs.
// Creator 2.x runs an old Node.js, so this file uses neither `?.` nor `??`.
'use strict';

const { execFile } = require('child_process');
const fs = require('fs');
const path = require('path');
const WORDS = require('./words.json');

const QUIET_MS = 200; // one save can be announced several times
const TIMEOUT_MS = 120000;
const MAX_FILES = 20; // more than this is a reimport or a branch switch
const MAX_FINDINGS = 10;
// Control characters, line separators, and the marks that change the direction of text.
const UNPRINTABLE = /[\u0000-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

// The 3.x Console reads `{type(target)}` as a link and has no escape for it, so braces become their full-width twins.
function plain(text) {
  return text
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/\{/g, '｛')
    .replace(/\}/g, '｝');
}

// The extension is shared through version control, so each computer's interpreter is named outside it.
function findPython(project) {
  const record = path.join(project, '.dclint_local', 'python.txt');
  const recorded = fs.existsSync(record) && fs.readFileSync(record, 'utf8').trim();
  return process.env.DCLINT_PYTHON || recorded || (process.platform === 'win32' ? 'python' : 'python3');
}

// `editor` has projectPath(), language(), log(severity, text) and link(type, id).
exports.createLinter = (editor) => {
  const waiting = new Map(); // by file: its uuid, and whether it was saved or only opened
  const totals = new Map(); // by file or screen: its last count
  let timer = null;
  let running = null;

  function inChinese() {
    return editor.language() === 'zh';
  }

  function say(key, values) {
    return WORDS[inChinese() ? 'zh' : 'en'][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  function log(severity, text, link = '') {
    editor.log(severity, `[dclint] ${plain(text)}${link}`);
  }

  // `result` is that of a file or a screen.
  function logCount(name, result, link) {
    const { total } = result.draw_calls;
    const before = totals.has(name) ? totals.get(name) : total;
    const growth = total - before;
    const sign = growth > 0 ? '+' : '';
    const count = growth ? `${before} -> ${total} (${sign}${growth})` : total;
    log(growth > 0 ? 'warning' : 'info', `${name}: ${say('count', { count, achievable: result.achievable })}`, link);
  }

  function logFindings(file, assetLink) {
    const findings = file.findings.filter((finding) => finding.extra_draw_calls || finding.severity !== 'info');
    for (const finding of findings.slice(0, MAX_FINDINGS)) {
      const nodeLink = editor.link('node', finding.node_id);
      const place = nodeLink ? '' : `${finding.node}: `;
      const text = `${finding.rule} +${finding.extra_draw_calls} ${place}${finding.message} → ${finding.remedy}`;
      log(finding.severity, text, nodeLink || assetLink);
    }
    if (findings.length > MAX_FINDINGS) log('info', say('more', { count: findings.length - MAX_FINDINGS }));
  }

  function logReport(report, assets) {
    const assetOf = (result) => assets.get(path.resolve(editor.projectPath(), result.path)) || {};
    for (const file of report.files) {
      const asset = assetOf(file);
      if (asset.isSaved) {
        logCount(file.path, file, editor.link('asset', asset.uuid));
        logFindings(file, editor.link('asset', asset.uuid));
      }
      totals.set(file.path, file.draw_calls.total);
    }
    const isAnySaved = [...assets.values()].some((asset) => asset.isSaved);
    for (const screen of report.screens || []) {
      const name = say('screen', { name: screen.name });
      if (isAnySaved) {
        logCount(name, screen);
        logFindings({ findings: screen.findings.filter((finding) => finding.rule === 'draw-call-budget') }, '');
      }
      totals.set(name, screen.draw_calls.total);
    }
    for (const error of report.errors) {
      log('error', `${error.path}: ${error.message}`, editor.link('asset', assetOf(error).uuid));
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
    const project = editor.projectPath();
    const python = findPython(project);
    const files = [...assets.keys()].map((file) => path.relative(project, file));
    const language = inChinese() ? ['--lang', 'zh'] : [];
    const args = ['-m', 'dclint', 'check', '--format', 'json', ...language, '--', ...files];
    const env = Object.assign({}, process.env, { PYTHONUTF8: '1' });
    const options = { cwd: project, env, maxBuffer: Infinity, timeout: TIMEOUT_MS, windowsHide: true };
    const child = execFile(python, args, options, (error, stdout, stderr) => {
      if (running !== child) return; // the extension was unloaded
      running = null;
      try {
        logReport(JSON.parse(stdout), assets);
      } catch (unreadable) {
        log('error', say('failed', { python, cause: stderr.trim() || (error || unreadable).message }));
      }
      lintWaiting();
    });
    running = child;
  }

  function enqueue(file, uuid, isSaved) {
    if (!/\.(scene|fire|prefab)$/i.test(file || '')) return;
    const key = path.resolve(file);
    const wasSaved = waiting.has(key) && waiting.get(key).isSaved;
    waiting.set(key, { uuid, isSaved: isSaved || wasSaved });
    clearTimeout(timer);
    timer = setTimeout(lintWaiting, QUIET_MS);
  }

  function stop() {
    clearTimeout(timer);
    waiting.clear();
    if (running) running.kill();
    running = null;
  }

  return { enqueue, stop };
};
