"""Finding a published file: in the mirror, in the cache, or by one download."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from benchmark.data.locations import DataLocations
from benchmark.support.checksums import has_checksum
from benchmark.support.errors import Unavailable


@dataclass(frozen=True)
class Remote:
    """A file or a folder, and at most one way to get it."""

    file: str  # below the mirror or the cache; its first part is the dataset's folder
    checksum: str | None = None
    url: str | None = None
    kaggle: str | None = None  # a Kaggle dataset, which is unpacked into the dataset's folder
    by_hand: str | None = None  # what the user must do first

    def copies(self, locations: DataLocations) -> list[Path]:
        roots = [locations.mirror, locations.cache] if locations.mirror else [locations.cache]
        return [root / self.file for root in roots if (root / self.file).exists()]

    def matches(self, path: Path) -> bool:
        return self.checksum is None or has_checksum(path, self.checksum)

    def fetch(self, locations: DataLocations) -> Path:
        problems = []
        for path in self.copies(locations):
            if self.matches(path):
                return path
            problems.append(f"{locations.without_roots(str(path))} has the wrong checksum")
        try:
            return self._download(locations)
        except Unavailable as problem:
            raise Unavailable(f"{'; '.join([*problems, str(problem)])}. {self._remedy()}") from None

    def _remedy(self) -> str:
        if self.kaggle:
            page = f"https://www.kaggle.com/datasets/{self.kaggle}"
            return f"Unpack {page} into DIR/{Path(self.file).parts[0]} and pass data_mirror=DIR."
        return f"{self.by_hand or ''} Save {self.url or 'it'} as DIR/{self.file} and pass data_mirror=DIR.".lstrip()

    def _download(self, locations: DataLocations) -> Path:
        if not (self.url or self.kaggle):
            raise Unavailable("it cannot be downloaded")
        if not locations.download:
            raise Unavailable("downloads are off")
        from benchmark.support.downloads import download  # most runs need no HTTP library

        try:
            if self.kaggle:
                return self._from_kaggle(self.kaggle, locations.cache)
            download(str(self.url), locations.cache / self.file, self.checksum)
            return locations.cache / self.file
        except OSError as error:
            why = error.strerror or type(error).__name__
            raise Unavailable(f"the cache cannot be written ({why}); set data_cache") from None

    def _from_kaggle(self, handle: str, cache: Path) -> Path:
        from benchmark.data.public import kaggle

        folder, *inside = Path(self.file).parts
        target, workspace = cache / self.file, cache.absolute() / f".{folder}.partial"
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / f".{folder}.lock"):
            if target.exists() and self.matches(target):  # another process fetched it while this one waited
                return target
            found = kaggle.unpacked(handle, workspace).joinpath(*inside)
            try:
                if not found.exists():
                    raise Unavailable(f"the download holds no {found.name}")
                if not self.matches(found):
                    raise Unavailable("the download has the wrong checksum")
                target.parent.mkdir(parents=True, exist_ok=True)
                target.unlink(missing_ok=True)  # a damaged file, or a link to a mount that has gone
                return found.replace(target) if found.is_relative_to(workspace) else _linked(found, target)
            finally:
                shutil.rmtree(workspace, ignore_errors=True)


def _linked(mounted: Path, link: Path) -> Path:
    """The link lets later runs find the files without asking Kaggle."""
    try:
        link.symlink_to(mounted)
    except OSError:  # a cache on Google Drive holds no links
        return mounted
    return link
