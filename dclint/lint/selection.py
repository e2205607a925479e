"""Which files a request covers, and with which settings."""

import os

from dclint import catalogue
from dclint.config.file import Config, Configs
from dclint.config.language import locale_language
from dclint.config.resolve import refuse_unknown, settings_of
from dclint.files.disk import shown
from dclint.lint.discover import Discovery, Project
from dclint.lint.request import Request
from dclint.model.result import Failure
from dclint.model.settings import Settings
from dclint.model.text import InputError, Text


class Selection:
    def __init__(self, request: Request) -> None:
        self._request = request
        refuse_unknown([*request.select, *request.ignore])
        self.configs = Configs(request.config, request.use_cache)
        # What holds for the run as a whole comes from the first path's config.
        first = os.path.abspath(request.paths[0] if request.paths else ".")
        self.folder = first if os.path.isdir(first) else os.path.dirname(first)
        self.config = self.configs.of_folder(self.folder)
        self.lang: str = request.flags.get("lang") or self.config.data.get("lang") or locale_language()
        self.fail_on: str = request.flags.get("fail-on") or self.config.data.get("fail-on", "warning")
        discovery = Discovery(request.use_cache)
        for path in request.paths:
            discovery.add(path)
        self.folders = discovery.folders
        self.projects = [each for each in discovery.projects.values() if each.named or each.found or each.assets]
        self.errors = [self.failure(path, text) for path, text in discovery.errors.items()]
        for project in self.projects:
            self._read_assets(project)

    def failure(self, path: str, text: Text) -> Failure:
        return Failure(shown(path), catalogue.say(text, self.lang))

    def _read_assets(self, project: Project) -> None:
        for path in sorted(project.assets):
            try:
                project.engine.names_of(path)
            except InputError as error:
                if self.covers(project.tree.absolute(path)):
                    self.errors.append(self.failure(project.tree.absolute(path), error.text))

    def config_of(self, file: str) -> Config:
        return self.configs.of_folder(os.path.dirname(file))

    def settings_of(self, file: str) -> Settings:
        request = self._request
        return settings_of(
            file, self.config_of(file), {**request.flags, "lang": self.lang}, request.select, request.ignore
        )

    def covers(self, file: str) -> bool:
        return not self.config_of(file).excludes(file)

    def files_of(self, project: Project, paths: set[str] | None = None) -> dict[str, Settings]:
        """In order, and without those that their config excludes."""
        files = {}
        shared: dict[str | None, Settings] = {}
        for path in sorted(self._paths(project) if paths is None else paths):
            file = project.tree.absolute(path)
            config = self.config_of(file)
            if config.excludes(file):
                continue
            by_file = not config.data.keys().isdisjoint(("overrides", "exceptions", "resorted", "copies"))
            if by_file or config.path not in shared:
                shared[config.path] = self.settings_of(file)
            files[path] = shared[config.path]
        return files

    def _paths(self, project: Project) -> set[str]:
        changed = project.assets | (project.named if self._request.with_users else set())
        if not changed:
            return project.named | project.found
        from dclint.lint.users import Users

        users = Users(project.tree, project.kind, project.engine).of(changed)
        return project.named | project.found | users
