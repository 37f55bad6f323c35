"""A small lease, as a Word file."""

import docx

CLAUSES = [
    "The Tenant shall pay the rent on the first day of each month, by transfer to the account that the Landlord has "
    "named in writing.",
    "The Landlord shall repair the roof within 30 days.",
    "Pets are allowed in the garden.",
]


def word_file(path, clauses=CLAUSES):
    document = docx.Document()
    document.add_heading("Lease of the flat")
    for clause in clauses:
        document.add_paragraph(clause, "List Number")
    document.save(path)
    return path
