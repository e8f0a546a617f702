"""The site: the only part of the pipeline that imports MkDocs."""
