"""The sprite frames of a project as material for atlases: how much room they take, and which must stay out."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from math import prod
from typing import NamedTuple

from dclint.engines.cocos import versions
from dclint.engines.cocos.assets.auto_atlas import Packer
from dclint.engines.cocos.assets.bundles import RESOURCES, folders_above
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.assets.metas import UNUSABLE, Frame, Sampling, sampling_of
from dclint.engines.cocos.atlases.renderers import Renderers
from dclint.engines.cocos.scripts.textures import TextureLoad, TextureScripts
from dclint.formats.packing import Size
from dclint.model.advisor import Placement
from dclint.model.atlas_chooser import PIXELS_PER_MB, Loaded
from dclint.model.place import Place
from dclint.model.settings import Settings
from dclint.model.text import Text
from dclint.project.index import under_folder
from dclint.project.queries import Subject, memo, query, stored

_SMALL_JPEG = 128 * 128  # pixels; as a PNG, one of this size adds little to the download
_TEXTURE_KEY = "6c48a"  # the editor derives it from the name "texture"
LARGEST_SIDE = 2048  # of a page that every phone takes
NEW_PACKER = Packer().with_side(LARGEST_SIDE)
_SLACK = 1.15  # what packing leaves empty
_MIPMAP_FACTOR = 4 / 3
# In 3.x an image that is first imported as a texture repeats, and stays so as a sprite frame. A plain Sprite never
# samples past its edges. So a few such images are taken to be meant, and this many to be that accident.
_MANY_REPEATING = 10


class Guards(Subject):
    """Why an image must stay out of an atlas. Every user in the project counts, whichever files were asked for."""

    def __init__(self, library: Library) -> None:
        self._database = library.database
        self._atlases = library.images.atlases
        self._scripts = TextureScripts(library.index)
        self._captures = library.images.build.captures

    def reason(self, frame: Frame) -> Text | None:
        """None for an image that would look and load the same in an atlas with its own sampling."""
        if frame.is_of_sheet:
            return Text("missing-atlas.is-sheet")
        if frame.is_polygon:
            return Text("missing-atlas.is-polygon")
        if frame.path.lower().endswith((".jpg", ".jpeg")) and frame.width * frame.height > _SMALL_JPEG:
            return Text("missing-atlas.is-jpeg")
        return self.special_use(frame)

    def special_use(self, frame: Frame) -> Text | None:
        """What the project does with the image, beyond drawing it as a plain Sprite or Label."""
        if user := self._texture_users().get(frame.path):
            return Text("missing-atlas.used-as-texture", file=user)
        if self._captures and (capture := self._made_into_frames().get(frame.path)):
            return Text("missing-atlas.made-by-script", file=capture)
        for load in self._loads_by_path().get(self._atlases.bundles.load_path(frame.path), ()):
            if self._reaches(load, frame):
                return Text("missing-atlas.loaded-as-texture", file=load.script, line=load.line)
        if self._database.release.has(versions.ATLAS_DROPS_TEXTURES) and (place := self.possible_load([frame])):
            return Text("missing-atlas.may-be-loaded", file=place.path, line=place.line)
        return Renderers(self._database).reasons().get(frame.id)

    def possible_load(self, frames: Sequence[Frame]) -> Place | None:
        """A line that builds a path at run time, and may so load the texture of one of these images of one bundle."""
        if not self._atlases.bundles.of(frames[0].path):
            return None
        paths = [self._atlases.bundles.load_path(frame.path) for frame in frames]
        for load in self._scripts.loads():
            is_open = not load.is_whole_path and self._reaches(load, frames[0])
            if is_open and any(path.startswith(load.path) for path in paths):
                return Place(load.script, load.line, 1)
        return None

    def first_handler(self) -> str | None:
        """A script that reads textures or sets materials. The frames that it is handed at run time are not known."""
        return next((path for path in self._scripts.handlers() if path.startswith("assets/")), None)

    @query
    def is_asked_by_name(self, atlas: str) -> bool:
        """Whether a script or a RichText may ask the atlas for a frame, which must then stay in it."""
        asset, documents = self._database.at(f"{atlas}.meta"), self._database.documents()
        users = self._atlases.references.users_of(asset.meta.get("uuid", ""))
        is_loadable = self._atlases.bundles.of(atlas) and not asset.settings.get("removeSpriteAtlasInBundle")
        by_script = bool(users or is_loadable) and self._scripts.ask_atlases_by_name()
        return by_script or any(documents[user].has_inline_images for user in users)

    def _reaches(self, load: TextureLoad, frame: Frame) -> bool:
        """Scripts can load by path only what is in a bundle."""
        bundle = self._atlases.bundles.of(frame.path)
        return bundle == RESOURCES if load.is_from_resources else bundle is not None

    @memo
    def _loads_by_path(self) -> dict[str, list[TextureLoad]]:
        found: dict[str, list[TextureLoad]] = {}
        for load in self._scripts.loads():
            if load.is_whole_path:
                found.setdefault(load.path, []).append(load)
        return found

    @stored
    def _texture_users(self) -> dict[str, str]:
        """By the path of each image that a file cuts up, or whose texture it names. A build would ship that twice."""
        references, table = self._atlases.references, self._database.table()
        textures = [id for id in references.by_id() if id.partition("@")[2] in ("", _TEXTURE_KEY)]
        named = {path: references.by_id()[id][0] for id in textures if (path := table.path(id))}
        can_pack_fonts = self._database.release.has(versions.FONT_FOLLOWS_ITS_FRAME)
        fonts = set(map(table.path, references.font_pages())) if can_pack_fonts else set()
        users = named | {image: user for user, image in references.cut_images() if user not in fonts}
        images = {frame.path for frame in self._database.frames_under("assets")}
        return {path: users[path] for path in sorted(users) if path in images}

    @stored
    def _made_into_frames(self) -> dict[str, str]:
        """By the path of each image: a capture in which a script had made a frame of its texture."""
        from dclint.engines.cocos.captures.stored import images_made_into_frames

        index, table = self._database.index, self._database.table()
        made = {uuid: capture for capture in self._captures for uuid in images_made_into_frames(index, capture)}
        return {path: capture for uuid, capture in made.items() if (path := table.path(uuid))}


class Limits(NamedTuple):
    megabytes: float  # of one atlas
    image_side: int  # of an image that may join one

    @classmethod
    def of(cls, settings: Settings) -> "Limits":
        return cls(settings.max_atlas_mb, settings.rules["missing-atlas"]["max-image-size"])

    def within(self, other: "Limits") -> "Limits":
        return Limits(min(self.megabytes, other.megabytes), min(self.image_side, other.image_side))


def area_within(megabytes: float, sampling: Sampling) -> float:
    """The pixels of images that an atlas can hold in this much texture memory, uncompressed."""
    return megabytes * PIXELS_PER_MB / _SLACK / (_MIPMAP_FACTOR if sampling.has_mipmaps else 1)


def megabytes_of(frames: Sequence[Frame]) -> float:
    return NEW_PACKER.area(frames) / area_within(1, frames[0].sampling) if frames else 0


def as_loose(frame: Frame) -> Loaded:
    """Going by its trimmed size, which is the least that it takes."""
    return Loaded(frame.path, megabytes_of([frame]) / _SLACK)


def as_page(name: Hashable, frames: Sequence[Frame], packer: Packer) -> Loaded:
    """A build crops each page."""
    if packer.is_power_of_two or packer.is_square:
        return Loaded(name, prod(packer.cropped_size(frames)) / PIXELS_PER_MB)
    return Loaded(name, min(megabytes_of(frames), prod(packer.page) / PIXELS_PER_MB))


def as_pages(page_of: Mapping[str, Hashable], frames: Iterable[Frame], packer: Packer) -> dict[str, Loaded]:
    """The page of each of these frames, by id."""
    by_page: dict[Hashable, list[Frame]] = {}
    for frame in frames:
        by_page.setdefault(page_of[frame.id], []).append(frame)
    pages = {name: as_page(name, on_it, packer) for name, on_it in by_page.items()}
    return {frame.id: pages[name] for name, on_it in by_page.items() for frame in on_it}


class NewPage(NamedTuple):
    limits: Limits

    def megabytes(self, images: Sequence[Frame]) -> float:
        return megabytes_of(images)

    def holds(self, images: Sequence[Frame]) -> bool:
        return megabytes_of(images) <= self.limits.megabytes and NEW_PACKER.leaves_room(images)


def is_inside(path: str, folder: str) -> bool:
    return path.startswith(f"{folder}/")


def _resized(frame: Frame, size: Size) -> Frame:
    width, height = size
    return frame._replace(width=width, height=height)


class ProjectImages(Subject):
    def __init__(self, library: Library) -> None:
        self.database = library.database
        self.images = library.images
        self.atlases = library.images.atlases
        self.guards = Guards(library)

    @property
    def release(self) -> versions.Release:
        return self.database.release

    @property
    def can_untick(self) -> bool:
        """Whether unticking Packable is known to keep an image out of an auto atlas."""
        return self.release.has(versions.PACKABLE_BARS_AUTO_ATLAS)

    @property
    @memo
    def frames(self) -> dict[str, Frame]:
        """By id. Extensions are other people's, and are left alone."""
        listing = self.database.index.paths()
        frames = [frame for frame in self.database.frames_under("assets") if frame.path in listing]
        repeating = sum(not frame.sampling.is_clamped for frame in frames)
        if repeating >= _MANY_REPEATING and not self.release.has(versions.DYNAMIC_ATLAS_NEEDS_CLAMP):
            frames = [frame._replace(sampling=frame.sampling.clamped()) for frame in frames]
        untrimmed = self._untrimmed_font_pages()
        return {frame.id: _resized(frame, untrimmed[frame.id]) if frame.id in untrimmed else frame for frame in frames}

    @stored
    def _untrimmed_font_pages(self) -> dict[str, Size]:
        """The whole size of each page that is trimmed, or would be after its next import."""
        sizes = {}
        for id in self.atlases.references.font_pages().values():
            with suppress(*UNUSABLE):
                fields = self.database.asset(id).subs("sprite-frame")[id.partition("@")[2]]["userData"]
                whole = int(fields["rawWidth"]), int(fields["rawHeight"])
                is_trimmed = (fields.get("width"), fields.get("height")) != whole
                if is_trimmed or fields.get("trimType", "none") != "none":
                    sizes[id] = whole
        return sizes

    def is_font_page(self, frame: Frame) -> bool:
        return frame.id in self.atlases.references.font_pages().values()

    def to_untrim(self, frames: Iterable[Frame]) -> list[Frame]:
        """A glyph may reach into the empty rim of its font's page. In an atlas, another image would lie there."""
        untrimmed = self._untrimmed_font_pages()
        return [frame for frame in frames if frame.id in untrimmed] if untrimmed else []

    @property
    @memo
    def loose(self) -> dict[str, Frame]:
        """Those that a new atlas above them would take."""
        atlases = self.atlases
        return {id: frame for id, frame in self.frames.items() if atlases.takes(frame) and not atlases.over(frame.path)}

    @property
    @memo
    def _loose_by_path(self) -> list[Frame]:
        return sorted(self.loose.values())

    def loose_under(self, folder: str) -> list[Frame]:
        return list(under_folder(folder, self._loose_by_path, lambda frame: frame.path))

    def new_page(self, folder: str, frame: Frame, packer: Packer = NEW_PACKER) -> tuple[str, str]:
        """Stands for the page that a new atlas in this folder gives the frame, if all fit on one."""
        return folder, self.atlases.bundle_packing(frame, packer)

    def is_in_one_package(self, folder: str) -> bool:
        """Whether an atlas there would take no image of another bundle or subpackage."""
        return folder not in self._folders_over_packages

    @property
    @memo
    def _folders_over_packages(self) -> set[str]:
        packages = {self.atlases.bundles.package_of(frame.path) for frame in self.loose.values()}
        return {folder for package in packages if package for folder in folders_above(package)}

    @memo
    def reason(self, frame: Frame) -> Text | None:
        """Why the frame must not be packed."""
        if self.to_untrim([frame]) and (user := self._sprite_user(frame)):
            return Text("missing-atlas.is-trimmed-font", file=user)
        return self.guards.reason(frame) or self._reason_of_release(frame)

    @query
    def _sprite_user(self, frame: Frame) -> str | None:
        """A file that names the frame itself, and would draw it differently once it is untrimmed."""
        table, documents = self.database.table(), self.database.documents()
        users = self.atlases.references.users_of(frame.id)
        return next((user for user in users if frame.id in map(table.full_id, documents[user].ids)), None)

    def _reason_of_release(self, frame: Frame) -> Text | None:
        if not self._can_be_set(frame.sampling):
            return Text("missing-atlas.other-sampling")
        if not self.can_untick and not frame.is_packable and self.is_small(frame):
            return Text("missing-atlas.is-unpackable")
        return None

    def _can_be_set(self, sampling: Sampling) -> bool:
        """On an atlas of this version."""
        needs = {
            versions.ATLAS_HAS_TEXTURE_SETTING: sampling.has_mipmaps or not sampling.is_clamped,
            versions.ATLAS_HAS_FILTER: sampling.is_premultiplied or not sampling.is_linear,
            versions.ATLAS_HAS_COMPRESSION: bool(sampling.compression),
        }
        return all(self.release.has(setting) for setting, is_needed in needs.items() if is_needed)

    def may_join(self, frame: Frame, limits: Limits) -> bool:
        return max(frame.size) <= limits.image_side and not self.reason(frame)

    def atlas_holding(self, frame: Frame) -> str | None:
        atlas = self.atlases.over(frame.path) if self.images.build.packs_atlases else None
        return atlas if atlas and frame.id in self.atlases.packing(atlas).page_of else None

    def first_page(self, atlas: str) -> Placement:
        page = self.atlases.packing(atlas).pages[0]
        return Placement(page.texture, page.packable)

    def looks_the_same_in(self, atlas: str, frame: Frame) -> bool:
        """An atlas's own wrap mode has no effect on a frame inside it."""
        return frame.sampling.clamped() == sampling_of(self.database.at(f"{atlas}.meta")).clamped()

    def welcome_in(self, atlas: str, frames: Sequence[Frame], limits: Limits) -> list[Frame]:
        """Those that would look the same in the atlas, if it has room for them all on its one page."""
        asset = self.database.at(f"{atlas}.meta")
        alike = [frame for frame in frames if frame.sampling.is_clamped and self.looks_the_same_in(atlas, frame)]
        members = [*self.atlases.shipped_members(asset), *alike]
        packer = Packer.of(asset.settings)
        is_one_page = packer.leaves_room(members) and len(self.atlases.by_bundle(members, packer)) == 1
        return alike if is_one_page and megabytes_of(members) <= limits.megabytes else []

    def is_usual(self, sampling: Sampling) -> bool:
        """What most of a project's images have is its style, such as pixel art, and no oversight."""
        return 2 * self._samplings[sampling] >= len(self.frames)

    @property
    @memo
    def _samplings(self) -> Counter[Sampling]:
        return Counter(frame.sampling for frame in self.frames.values())

    def is_dynamic(self, frame: Frame) -> bool:
        """Whether the dynamic atlas takes this loose image, where it is on."""
        if frame.is_of_sheet:
            return self.images.frame(frame.id).packable
        return frame.is_packable and self.is_small(frame) and not self.images.dynamic_atlas.obstacle(frame.sampling)

    def is_small(self, frame: Frame) -> bool:
        """Whether the dynamic atlas has room for it, so that unticking Packable can cost something."""
        side = frame.raw_side or max(frame.size)
        return self.images.dynamic_atlas.takes_size((side, side))
