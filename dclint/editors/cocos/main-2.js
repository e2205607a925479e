// Written by `dclint install cocos`. Connects linter.js to Cocos Creator 2.x.
'use strict';

const { createLinter } = require('./linter.js');

const LOGGERS = { info: 'log', warning: 'warn', error: 'error' };

const linter = createLinter({
  projectPath: () => Editor.Project.path,
  language: () => Editor.lang,
  log: (severity, text) => Editor[LOGGERS[severity]](text),
  link: () => '', // this Console has no links
});

function enqueue(uuid, isSaved) {
  if (uuid) linter.enqueue(Editor.assetdb.uuidToFspath(uuid), uuid, isSaved);
}

module.exports = {
  load() {},

  unload() {
    linter.stop();
  },

  messages: {
    'asset-db:asset-changed': (event, asset) => enqueue(asset.uuid, true),
    'asset-db:assets-created': (event, assets) => assets.forEach((asset) => enqueue(asset.uuid, true)),
    // Counting a scene as it opens lets even its first save show a change.
    'scene:ready': () => enqueue(Editor.currentSceneUuid, false),
  },
};
