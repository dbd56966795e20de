"""What no import leads PyInstaller to: the packs, the schemas, the grammar and the prelude."""

from PyInstaller.utils.hooks import collect_data_files  # type: ignore[import-untyped]

datas = collect_data_files("daybreak")
hiddenimports = ["daybreak.rules", "daybreak.schemas"]
