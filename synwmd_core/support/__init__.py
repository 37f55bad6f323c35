"""What every layer needs: arrays, caches, folders, progress, downloads and safe writing."""
