"""The models of page components: tables, diagrams, grids and data for the browser."""
