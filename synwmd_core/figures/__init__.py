"""Records in; Plotly figures, pyvis trees and HTML out."""
