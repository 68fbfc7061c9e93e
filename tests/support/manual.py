"""The manuals of two invented machines, and model-labelled searches of them. They guard the weights of ranking."""

from tests.support.searching import html

ASIDE = "<p>The housing is steel, the cord is a metre long, and the box holds a leaflet for each country it is sold in."


def page(title, *sections):
    return html(f"<h1>{title}</h1>" + "".join(sections), f"{title} | Manual")


def section(heading, text):
    return f"<h2 id='{heading.lower().replace(' ', '-')}'>{heading}</h2><p>{text}"


def terms(described, prefix=""):
    ids = {term: prefix + term.partition("(")[0].rpartition(" ")[2] for term in described}
    return "<dl>" + "".join(f"<dt id='{ids[term]}'>{term}<dd>{text}" for term, text in described.items()) + "</dl>"


def links(*pairs):
    return "<ul>" + "".join(f"<li><a href='{href}'>{label}</a>" for href, label in pairs) + "</ul>"


def descaling(agent):
    return page(
        "Descaling",
        "<p>Limescale builds up on the element wherever the water is hard.",
        section("Removing limescale", f"Fill the tank with {agent}, leave it for an hour, then rinse the tank twice."),
        section("How often", "Once a month is enough. A lamp blinks when it is due."),
    )


PAGES = {
    "brewer/v1/descaling.html": descaling("vinegar"),
    "brewer/v2/descaling.html": descaling("citric acid"),
    "brewer/v1/timer.html": page("Timer", section("Setting the timer", "Hold the dial down to set the timer.")),
    "brewer/v2/clock.html": page("Clock", section("Setting the timer", "Tap the clock twice to set the timer.")),
    "brewer/pour.html": page(
        "pour",
        "<p>pour - let water out of the tank",
        section("Usage", "pour [--slow] [--max-volume <i>ml</i>] [--quiet] [--warm | --cold] [--preheat] [--again]"),
        "<h2>Options</h2>",
        terms(
            {
                "--slow": "Let it trickle, as for a filter. Implies --quiet.",
                "--max-volume": "Stop after this many millilitres.",
                "--warm": "Use water that has cooled to sixty degrees. See --quiet.",
                "--silent": "Make no sound at the start.",
                "--quiet": "Make no sound at the end.",
                "--preheat": "Rinse the cup with hot water first. Implies --quiet.",
            }
        ),
        section("Notes", "The largest volume is the maximum that the tank holds. Without --quiet a bell rings."),
    ),
    "brewer/steam.html": page(
        "steam",
        "<p>steam - froth milk",
        terms(
            {
                "--mute": "Make no sound at the end of a pour or a froth.",
                "--dry": "Blow the wand clear, with no --quiet.",
            }
        ),
    ),
    "brewer/Tank.html": page(
        "Tank",
        "<p>The class that stands for the reservoir.",
        terms(
            {"fill(litres)": "Opens the inlet.", "drain()": "Opens the outlet.", "getlevel()": "Its level, in litres."},
            "method.",
        ),
    ),
    "brewer/recipes.html": page(
        "Recipes",
        section("Tea", "Call Tank.fill first, then boil. If Tank.fill fails, add water to the level of the mark."),
        section(
            "Cocoa", "Froth the milk, then drain what is left. Drain the jug too. See <a href=filters.html>filters</a>."
        ),
    ),
    "brewer/settings.html": page(
        "Settings",
        ASIDE * 4,
        "<p id='setting-idle-timeout'>idle_timeout is the minutes until it switches itself off.",
        ASIDE * 4,
        section("Child lock", "Hold both keys for three seconds."),
        section("Keeping the water warm overnight", "The plate stays on at a low heat until the morning."),
        "<h2 id=functions>Functions</h2><table><tr><td><p>repeat ( count )<p>A function that brews again.</table>",
    ),
    "brewer/safety.html": page(
        "Safety",
        "<p>Lock the lid if a child is near. A child may open a lock.",
        "<p>A low idle_timeout is safer, and so is no idle_timeout.",
        "<p>Keeping warm water in the tank overnight is safe. Water is warm overnight.",
        "<p>Do not repeat a function in haste.",
        "<p>Worn <a href=filters.html>filters</a> drip. Change a cartridge with dry hands.",
    ),
    "brewer/filters.html": page("Filters", "<p>They take the taste of chlorine away. Change a cartridge every month."),
    "brewer/parts.html": page("Spare parts", "<p>We stock lids, jugs and filters. Change a cartridge every month."),
    "brewer/errors.html": page(
        "Errors",
        ASIDE * 2,
        section("E1", "It says: the pump cannot draw any water. Push the tank home."),
        section("E2", "The GUID of the boiler is unknown. Try a hard reset."),
    ),
    "brewer/pump.html": page("Pump", "<p>Water is what a pump will draw. Our guide to the pump is the best of guides."),
    "brewer/warranty.html": page("Terms", "<p>Parts are covered for five years."),
    "brewer/shop.html": page("Shop", "<p>Parts are sold with a warranty, and a jug lasts for years."),
    "brewer/standby.html": page("Saving power", ASIDE, section("Sleep", "With auto sleep it rests when unused.")),
    "brewer/CHANGELOG.md": "# Changelog\n\n## 2.1\n\n- Auto sleep starts sooner when unused.\n"
    "- Fixed auto sleep, and the timer of v1.\n",
    "brewer/firmware.c": "void auto_sleep(t_state *s) { if (s->unused) { s->auto = 1; sleep(s); s->rests = 1; } }\n",
    "brewer/index.html": page(
        "Contents",
        links(
            ("standby.html", "Auto sleep when unused"),
            ("filters.html", "Filters: change a cartridge"),
            ("pour.html", "pour"),
        ),
    ),
    "grinder/cleaning.html": page(
        "Cleaning", section("Burrs", "Brush the burrs; limescale is no concern. Never rinse.")
    ),
    "grinder/storage.html": page("Storage", "<p>Keep beans in a dark tin, so that they stay fresh for weeks."),
    "grinder/noise.html": page(
        "Noise", "<p>Unlike a brewer, it is loud. Put it on a mat, and the neighbours sleep on."
    ),
    "grinder/jams.html": page("Jams", "<p>A stone may block it. Unplug it, and turn the wheel backwards by hand."),
}

# What is typed, and the end of the link that answers.
SHORT = {
    "Tank.fill": "Tank.html#method.fill",
    "--quiet": "pour.html#--quiet",
    "drain": "Tank.html#method.drain",
    "idle_timeout": "settings.html#setting-idle-timeout",
    "child lock": "settings.html#child-lock",
    "repeat function": "settings.html#functions",
    "GUID": "errors.html#e2",
    "filters": "filters.html",
    "warranty": "warranty.html",
    "auto sleep": "standby.html#sleep",
    "grinder limescale": "cleaning.html#burrs",
    "brewer sleep": "standby.html#sleep",
    "hard water": "v2/descaling.html",
    "v1 timer": "v1/timer.html#setting-the-timer",
    "pour --quiet": "pour.html#--quiet",
}
QUESTIONS = {
    "how do I remove limescale from the tank": "v2/descaling.html#removing-limescale",
    "brewer v1 how do I remove limescale": "v1/descaling.html#removing-limescale",
    "how do I set the timer in v1": "v1/timer.html#setting-the-timer",
    "grinder can I rinse limescale off": "cleaning.html#burrs",
    "pour make no sound at the end": "pour.html#--quiet",
    "pour up to a maximum volume": "pour.html#--max-volume",
    "what does pour --preheat do": "pour.html#--preheat",
    "get the level of the tank": "Tank.html#method.getlevel",
    "Keeping the water warm overnight": "settings.html#keeping-the-water-warm-overnight",
    "the pump cannot draw any water": "errors.html#e1",
    "when do I change a cartridge": "filters.html",
    "does auto sleep start when it is unused": "standby.html#sleep",
    "how many years does the warranty cover parts": "warranty.html",
}
BY_MEANING = {"the wheel is stuck and will not go round": "jams.html"}
