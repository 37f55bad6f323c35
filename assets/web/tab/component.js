// Hands the server's data to the tab's script, which is part of the page.
export default ({ data }) => window.synwmdTab[data.call](data);
