"""Sections of a lease and a table, from which tests put documents together."""

PARKING = "Parking\n\nBays are numbered. Visitors park behind the church. Bicycles go in the shed.\n\n"
RENT = "Rent\n\nThe rent is 900 euros a month. The Tenant shall pay it by transfer.\n\n"
REPAIRS = "Repairs\n\nThe Landlord shall repair the roof. The Tenant shall report each leak. Paint is free.\n\n"
PRICES = "Item\tSmall\tLarge\nTea\t2 euros\t3 euros\nCoffee\t3 euros\t4 euros\n"
