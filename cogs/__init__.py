"""The Discord side: a cog for each family of commands, above the packages that they are built from."""
