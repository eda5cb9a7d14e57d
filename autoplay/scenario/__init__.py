"""Files into validated scenarios, and the map as a networkx graph."""
