failed:
  en: "--since needs git: {cause}"
  zh: --since 需要 git：{cause}
unknown-revision:
  en: git knows no revision `{ref}`; in CI, fetch it first
  zh: git 中没有版本 `{ref}`；在 CI 中请先获取它
no-merge-base:
  en: git found no merge base with `{ref}`, so dclint compared with `{ref}` itself. In CI, fetch the whole history.
  zh: git 没有找到与 `{ref}` 的合并基础，因此 dclint 直接与 `{ref}` 比较。在 CI 中请获取完整的历史。
submodule-missing:
  en: the submodule {path} has changed, but its earlier files are not here; run `git submodule update --init`, and fetch its whole history
  zh: 子模块 {path} 已改变，但本地没有它之前的文件；请运行 `git submodule update --init`，并获取它的完整历史
lfs-missing:
  en: the earlier state of {path} needs a file from Git LFS; run `git lfs install`
  zh: "{path} 之前的状态需要 Git LFS 中的文件；请运行 `git lfs install`"
