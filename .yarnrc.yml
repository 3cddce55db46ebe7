# The build reads files from node_modules, which Yarn 4 does not make by default.
nodeLinker: node-modules
