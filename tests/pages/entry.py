"""AppTest draws nothing for a file that ends in ``st.App``, so it runs this one instead."""

from app import main

main()
