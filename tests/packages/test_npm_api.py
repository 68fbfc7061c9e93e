import random

from tests.support.projects import module, npm_project


def spout(project, files, *others, **manifest):
    project.index(npm_project("spout"), module("spout", "2.0.0", files, **manifest), *others)
    return project.sections()


def test_declarations_are_followed_through_re_exports(project):
    exports = {
        ".": {"require": {"types": "./old.d.cts"}, "import": {"types": "./dist/index.d.ts"}},
        "./extra/*": "./dist/extra/*.js",
    }
    sections = spout(project, {
        "old.d.cts": "export declare const duplicate: 1;",
        "dist/index.d.ts": """export type * from "./cup.js";
            export { _pour as pour } from "./core.js";
            export * as units from "./units.js";
            export { Hose } from "hose";
            declare const unexported: 1;
            export {};""",
        "dist/core.d.ts": """/** Tip it.
             * @param cups - How many <b>s. */
            export declare function _pour(cups: number): void;
            export declare function _pour(
                cups: string, // as text
            ): void;""",
        "dist/cup.d.ts": """interface Vessel { /** In litres. */ size: number }
            export interface Cup extends Vessel {
                /** Drink it. */
                sip(): void
            }
            export declare class Mug { constructor(handle: boolean); private crack; _glaze: 1 }
            export {}""",
        "dist/units.d.ts": "export declare const pint = 568;",
        "dist/extra/drip.js": "",
        "dist/extra/drip.d.ts": "/** Slowly. */\nexport default function (rate: number): void;",
    }, module("hose", "1", {"index.d.ts": "export class Hose {}"}), exports=exports)  # fmt: skip
    names = ["pour", "Cup", "Cup.sip", "Cup.size", "Mug", "units.pint", "Hose"]
    assert sections.keys() - {"spout", "spout.units"} == {f"spout.{name}" for name in names} | {"spout/extra/drip"}
    pour = sections["spout.pour"]
    assert pour.index("(cups: number): void") < pour.index("How many \\<b>s.") < pour.index("(cups: string): void")
    assert "class Mug\nconstructor(handle: boolean)" in sections["spout.Mug"]


def test_types_come_from_their_own_package(project):
    types = """/// <reference path="more.d.ts" />
        export = spout;
        declare const spout: spout.Static;
        declare namespace spout { interface Static {} interface Options { slow?: boolean } }"""
    more = 'declare module "./index" { interface Static {\n/** Tip it. */\npour(cups: number): void } }'
    installed = module("@types/spout", "2.0.9", {"index.d.ts": types, "more.d.ts": more})
    project.index(npm_project("spout", "@types/spout"), module("spout", "2.0.0", {"index.js": "0"}), installed)
    sections = project.sections()
    assert "pour(cups: number): void\n```\n\nTip it." in sections["spout.pour"]
    assert "spout.Options.slow" in sections
    assert project.versions() == ["spout@2.0.0"]


def test_modules_that_are_declared_by_name(project):
    types = """declare module "node:taps" {\n/** Turn it. */\nfunction open(): void }
        declare module "taps" { export * from "node:taps" }"""
    project.index(npm_project("@types/node"), module("@types/node", "20", {"index.d.ts": types}))
    assert "Turn it." in project.sections()["taps.open"]


def test_commonjs_without_types(project):
    sections = spout(project, {
        "main.js": """const { pour } = require("./lib/pour");
            /** Holds a cup. */
            function Saucer(size) {}
            /** Wipe it. */
            Saucer.prototype.dry = function (cloth) { secret() };
            module.exports = { pour, Saucer, drip(rate) {}, ...require("./lib/more") };""",
        "lib/pour.js": "/** Tip it. */\nexports.pour = (cups) => { secret() };",
        "lib/more.js": "module.exports.LITRE = 1000;",
    }, main="main")  # fmt: skip
    names = {"pour", "Saucer", "Saucer.dry", "drip", "LITRE"}
    assert sections.keys() - {"spout"} == {f"spout.{name}" for name in names}
    assert "pour = (cups) =>\n```\n\nTip it." in sections["spout.pour"]
    assert "function (cloth)\n```\n\nWipe it." in sections["spout.Saucer.dry"]


def test_only_docs_and_the_code_that_runs_are_stored(project):
    (project.folder / "private.js").write_text("const key = 1")
    spout(project, {
        "index.js": "require('./lib/a'); require('./packed'); require('./vendor/v'); require('../../private')",
        "packed.js": "var a=1;" * 500,
        **dict.fromkeys(["lib/a.js", "vendor/v.js", "test/t.js", "index.cjs", "dist/spout.min.js"], "let a"),
        **dict.fromkeys(["Readme.MD", "docs/use.md", "LICENSE.md", "node_modules/x/README.md"], "# Spout"),
    })  # fmt: skip
    assert project.files() == ["Readme.MD", "a.js", "index.js", "use.md"]


def test_no_damage_to_a_file_provokes_an_error(project):
    whole = {
        "d.ts": """import a, * as b from "./0.js"; import c = require("./1"); export { a as d, type b } from "./2";
            export * as e from "./3"; declare module "./4" { interface F extends b.G<1> { (): 1; h?: { i(): 1 } } }
            export default class J extends c {} export import k = b.l; namespace M.N { const o: F } export = M""",
        "js": """const { a, b: c } = require("./0"); module.exports = { a, d() {}, e: class { f() {} }, ...c };
            exports.g = a.h = function () {}; export default () => 1; if (a) { module.exports.i = require("./1").j }""",
    }
    chance, files = random.Random(1), {}
    for number in range(150):
        for suffix, text in whole.items():
            start = chance.randrange(len(text))
            files[f"{suffix}/{number}.{suffix}"] = text[:start] + text[start + chance.randrange(12) :]
    installed = [module(name, "1", files, exports={"./*": f"./{name}/*"}) for name in whole]
    done = project.index(npm_project(*whole), *installed)
    assert all(package.documents > 150 for package in done.packages)
    assert [one for package in done.packages for one in package.problems if "does not parse" not in one] == []


def test_generic_calls_without_semicolons(project):
    types = "export interface Tap {\n  <A>(a: A): Tap<A>\n  <B = 1>(b: B): this\n}\nexport interface Cup {}"
    sections = spout(project, {"index.d.ts": types})
    assert "<A>(a: A): Tap<A>\n<B = 1>(b: B): this\n" in sections["spout.Tap"]
    assert "spout.Cup" in sections
