site_name: SynWMD
site_description: See why two texts are similar, and whether their meaning differs
site_dir: site

# Any warning fails the build, and these are warnings.
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Overview: index.md
  - Tutorial: tutorial.md
  - Two sentences:
      - The meaning check: meaning.md
      - Reading the charts: charts.md
      - Methods: methods.md
      - Links, ratings and charges: itemised.md
      - How text is read: text.md
  - Longer texts:
      - Documents: documents.md
      - Answers and their sources: answers.md
  - Your data:
      - Scoring a file: files.md
      - Where a model fails: errors.md
      - File formats: formats.md
      - Languages: languages.md
      - Your own model: models.md
      - Python and notebooks: notebooks.md
  - A team:
      - Running an annotation project: annotation.md
      - Annotating: annotating.md
      - Import and export: annotation-exchange.md
      - Serving: serving.md
  - Reference:
      - Commands and settings: commands.md
      - Python reference: python.md
  - The project:
      - Evaluation: evaluation.md
      - Speed and memory: benchmarks.md
      - Architecture: architecture.md
      - Credits: credits.md

theme:
  name: material
  # The default fonts come from another host. So does a script of the offline plugin, which is therefore not used.
  font: false
  logo: images/logo.svg
  favicon: images/logo.svg
  palette:
    primary: white
    accent: teal
  features:
    - navigation.footer
    - navigation.sections
    - search.highlight

extra_css:
  - manual.css

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search:
      # Also splits at underscores and dots, so that "frame" finds score_frame.
      separator: '[\s\-_.,:=()"`/]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: google
            # A class shows the attributes that its docstring lists. All others are internal.
            members: false
            show_bases: false
            show_root_toc_entry: false
            show_source: false
