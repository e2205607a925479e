failed:
  en: "--since needs git: {cause}"
  zh: --since 需要 git：{cause}
unknown-revision:
  en: git knows no revision `{ref}`; in CI, fetch it first
  zh: git 中没有版本 `{ref}`；在 CI 中请先获取它
