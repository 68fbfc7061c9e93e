// Prints the public names of a package, as the TypeScript compiler sees them. Run in the project that has it.
const [compiler, name] = process.argv.slice(2);
const ts = require(compiler);

const options = { module: ts.ModuleKind.Node16, moduleResolution: ts.ModuleResolutionKind.Node16, types: [] };
const entry = ts.resolveModuleName(name, `${process.cwd()}/main.ts`, options, ts.sys).resolvedModule.resolvedFileName;
const program = ts.createProgram([entry], options);
const checker = program.getTypeChecker();

function describe(dotted, symbol) {
  const [first] = symbol.declarations ?? [];
  if (!first || ts.isSourceFile(first) || program.isSourceFileDefaultLibrary(first.getSourceFile())) return;
  if (/\.(_|default\b)/.test(dotted) || symbol.getJsDocTags().some((tag) => tag.name === "internal")) return;
  const signature = first.getText().replace(/^(export |declare )+/, "").split(/[\n{]/)[0];
  const doc = ts.displayPartsToString(symbol.getDocumentationComment(undefined));
  console.log(JSON.stringify({ name: dotted, signature, doc }));
}

for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  describe(`${name}.${exported.name}`, symbol);
  if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) {
    for (const member of checker.getDeclaredTypeOfSymbol(symbol).getProperties()) {
      if (/^[\w$]+$/.test(member.name)) describe(`${name}.${exported.name}.${member.name}`, member);
    }
  }
}
