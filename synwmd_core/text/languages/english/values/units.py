"""The ways of writing units and currencies."""

import re


def _table(entries: str) -> dict[str, str]:
    """From entries such as "hour=h|hrs?", one a line or between semicolons, to each pattern with its unit."""
    rows = (entry.split("=") for entry in entries.replace("\n", ";").split(";") if entry.strip())
    return {spelling: unit.strip() for unit, spellings in rows for spelling in spellings.strip().split("|")}


CURRENCIES = _table(
    r"""USD=u\.?s\.? ?\$|usd|(?:u\.?s\.? )?dollars?|\$; EUR=€|eur|euros?; GBP=£|gbp|pounds? sterling
    CAD=ca? ?\$|cad|canadian dollars?; AUD=au ?\$|a\$|aud|australian dollars?; JPY=¥|jpy|yen; CNY=cny|rmb|yuan
    CHF=chf|swiss francs?; INR=₹|inr|rupees?; HKD=hk ?\$|hkd; SGD=sgd; NZD=nzd; SEK=sek; NOK=nok; DKK=dkk
    PLN=pln|zlotys?; BRL=brl; MXN=mxn; ZAR=zar; KRW=₩|krw; RUB=₽|ro?ubles?"""
)
TIME_UNITS = _table(
    r"""second=secs?|seconds?; minute=mins?|minutes?; hour=h|hrs?|hours?; day=days?|calendar days?
    business_day=business days?|working days?|work ?days?; week=wks?|weeks?; fortnight=fortnights?
    month=months?; quarter=quarters?; year=yrs?|years?|annum; decade=decades?
    century=century|centuries"""
)
_OTHER_UNITS = _table(
    r"""percent=%|percent|per cent|pct; percentage_point=percentage points?; basis_point=basis points?|bps
    degC=° ?c\.?|degrees? c|degrees? celsius|degrees? centigrade|celsius
    degF=° ?f\.?|degrees? f|degrees? fahrenheit|fahrenheit
    degree=°|degrees?; microgram=mcg|μg|ug; milligram=mg; gram=g; kilogram=kgs?|kilos?; nanogram=ng
    metric_ton=tonnes?|metric tons?; ton=tons?; pound=lbs?; pounds=pounds?; ounce=oz|ounces?; milliliter=ml|cc; liter=l
    deciliter=dl; centiliter=cl; gallon=gallons?; pint=pints?; teaspoon=tsp|teaspoons?; tablespoon=tbsp|tablespoons?
    millimeter=mm; centimeter=cm; meter=m; kilometer=kms?; inch=inch|inches; foot=ft|foot|feet; yard=yds?|yards?
    mile=miles?; mile/hour=mph; kilometer/hour=kph|kmh; hectare=ha|hectares?; acre=acres?; meter**2=m2|sqm
    kilometer**2=km2; second=s; millisecond=ms; millimole=mmol; mole=mol; international_unit=iu|international units?
    mmHg=mm ?hg; watt=w; kilowatt=kw; megawatt=mw; kilowatt_hour=kwh; volt=v; hertz=hz; kilohertz=khz
    megahertz=mhz; gigahertz=ghz; kilobyte=kb; megabyte=mb; gigabyte=gb; terabyte=tb; kilocalorie=kcal"""
)
_METRIC = (
    "(?:nano|micro|milli|centi|deci|kilo|mega|giga|tera)?(?:gram(?:me)?|met(?:er|re)|lit(?:er|re)|watt|volt|joule|byte)"
    "s?|(?:nano|micro|milli)seconds?"
)
_UNITS = _OTHER_UNITS | TIME_UNITS
SI_SYMBOL = re.compile(
    "[TGMkcmμnp](?:[gmsAKNJWVFΩSTLlMB]|mol|Hz|Pa|Wh|Ah|eV|Bq|Gy|Sv)|[TGMk](?:b|bps|Bps|bit|iB)|Hz|Pa|Wh|Ah|eV|Bq|Gy|Sv"
)
"""Read as typed, since a letter's case changes the unit: Mb and MB, mJ and MJ."""
AS_TYPED = "⟦[a-zμω^]+⟧"


def marked(symbol: str) -> str:
    """For a text in lower case: a caret stands before each letter that was a capital."""
    return "⟦" + "".join(f"^{letter.lower()}" if letter.isupper() else letter for letter in symbol) + "⟧"


def any_of(table: dict[str, str]) -> str:
    return "(?:" + "|".join(sorted(table, key=len, reverse=True)) + ")"


CURRENCY = any_of(CURRENCIES)
TIME_UNIT = any_of(TIME_UNITS)
SIMPLE_UNIT = rf"(?:{AS_TYPED}|{_METRIC}|{any_of(_UNITS)})(?:[²³]\.?)?"


def unit_named(spelling: str) -> str:
    """pint's name for the unit, or the currency's code."""
    if spelling.startswith(("square ", "sq ", "cubic ")):
        return unit_named(spelling.partition(" ")[2]) + ("**3" if spelling[0] == "c" else "**2")
    parts = re.split(" ?/ ?| per | an? ", spelling)
    if len(parts) > 1 and spelling != "per cent":
        return "/".join(map(unit_named, parts))
    powered = spelling.rstrip(".")
    if powered.endswith(("²", "³")):
        return unit_named(powered[:-1]) + ("**2" if powered[-1] == "²" else "**3")
    if spelling.startswith("⟦"):
        # With the factor, since a unit in capitals alone would pass for a currency.
        return "(one*" + re.sub(r"\^(.)", lambda found: found[1].upper(), spelling[1:-1]) + ")"
    for table in (CURRENCIES, _UNITS):
        for pattern, unit in table.items():
            if re.fullmatch(pattern, spelling):
                return unit
    return spelling.removesuffix("s").replace("tre", "ter").replace("gramme", "gram")
