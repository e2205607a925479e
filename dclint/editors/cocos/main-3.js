// Written by `dclint install cocos`. Connects linter.js to Cocos Creator 3.x.
'use strict';

const { createLinter } = require('./linter.js');

const LOGGERS = { info: 'log', warning: 'warn', error: 'error' };

const linter = createLinter({
  projectPath: () => Editor.Project.path,
  language: () => Editor.I18n?.getLanguage(),
  log: (severity, text) => console[LOGGERS[severity]](text),
  // The Console shows `{type(id)}` as a link.
  link: (type, id) => (/^[\w+/=-]+$/.test(id ?? '') ? ` {${type}(${id})}` : ''),
});

async function enqueue(uuid, info, isSaved) {
  const asset = info?.file ? info : await Editor.Message.request('asset-db', 'query-asset-info', uuid);
  linter.enqueue(asset?.file, uuid, isSaved);
}

exports.methods = {
  onAsset: (uuid, info) => enqueue(uuid, info, true),
  // Counting a file as it opens lets even its first save show a change.
  onOpen: (uuid) => uuid && enqueue(uuid, null, false),
};

exports.load = () => {};

exports.unload = () => linter.stop();
