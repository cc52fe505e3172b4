//! What ICU knows of locales, and what it does to text apart from ordering it. The base library interprets the answers.

use interp_gc::Object;
use interp_sys::icu::{
    DateStyle, DisplayName, DomainForm, Icu, Locale, LocaleData, LocalePart, NormalForm, NumberStyle, Text,
};

use super::Out;
use super::arguments::Units;
use crate::{CultureChoice, Fault, FaultKind, Runtime};

natives! {
    CulturesAreWanted => cultures_are_wanted(),
    CultureAtStart => culture_at_start(_),
    IcuOpen => icu_open(),
    IcuAsk => icu_ask(_, _, _),
    IcuChangeCase => icu_change_case(_, _),
    IcuNormalize => icu_normalize(_, _, _),
    IcuConvertDomain => icu_convert_domain(_, _, _, _),
}

fn cultures_are_wanted(runtime: &Runtime) -> bool {
    runtime.wants_cultures()
}

fn culture_at_start(runtime: &Runtime, is_from_host: Out<bool>) -> Result<Option<Object>, Fault> {
    is_from_host.set(matches!(runtime.settings.cultures, CultureChoice::OfHost(Some(_))));
    runtime.starting_locale().map(|name| runtime.objects.new_string(&name)).transpose()
}

fn icu_open(runtime: &Runtime) -> bool {
    runtime.icu().is_some()
}

pub(super) fn icu_of(runtime: &Runtime) -> Result<&Icu, Fault> {
    runtime.icu().ok_or_else(|| FaultKind::NotSupported.with("This needs ICU, and the program runs without cultures."))
}

/// Gives a list of strings, or null if ICU has no answer.
fn icu_ask(runtime: &Runtime, question: Object, locale: Object, detail: Object) -> Result<Option<Object>, Fault> {
    let [question, locale, detail] = [question, locale, detail].map(|text| runtime.objects.text(text));
    let icu = icu_of(runtime)?;
    let answer = Locale::new(&locale).and_then(|locale| answer(icu, &question, &locale, &detail));
    answer.map(|texts| runtime.objects.new_strings(&texts)).transpose()
}

/// Numbers are answered as text too.
fn answer(icu: &Icu, question: &str, locale: &Locale, detail: &str) -> Option<Vec<String>> {
    let part = |part| icu.locale_part(locale, part).map(|name| vec![name]);
    let display = |name| icu.display_name(locale, name, &Locale::new(detail)?).map(|name| texts([name]));
    let layout =
        |style| icu.number_layout(locale, style).map(|(pattern, sizes)| [texts([pattern]), numbers(sizes)].concat());
    match question {
        "locales" => Some(icu.available_locales()),
        "name" => part(LocalePart::Name),
        "likely name" => part(LocalePart::Likely),
        "language" => part(LocalePart::Language),
        "country" => part(LocalePart::Country),
        "three letters" => icu.three_letter_codes(locale).map(Vec::from),
        "display name" => display(DisplayName::Whole),
        "display language" => display(DisplayName::Language),
        "display country" => display(DisplayName::Country),
        "display calendar" => icu.display_calendar(locale, &Locale::new(detail)?).map(|name| texts([name])),
        "data" => Some(vec![data_name(icu.locale_data(locale)).to_owned()]),
        "windows id" => Some(vec![icu.windows_id(locale).to_string()]),
        "of windows id" => icu.locale_of_windows_id(detail.parse().ok()?).map(|name| vec![name]),
        "direction" => icu.writing_direction(locale).map(|direction| numbers([direction])),
        "measures" => icu.measurement_system(locale).map(|system| numbers([system])),
        "resource" => icu.resource(locale, detail.split_terminator('/')).map(texts),
        "number symbols" => icu.number_symbols(locale).map(texts),
        "decimal layout" => layout(NumberStyle::Decimal),
        "currency layout" => layout(NumberStyle::Currency),
        "percent layout" => layout(NumberStyle::Percent),
        "currency name" => icu.currency_name(locale, &Locale::new(detail)?).map(|name| texts([name])),
        "date pattern" => icu.date_pattern(locale, date_style(detail)?, DateStyle::Absent).map(|it| texts([it])),
        "time pattern" => icu.date_pattern(locale, DateStyle::Absent, date_style(detail)?).map(|it| texts([it])),
        "best patterns" => icu.best_patterns(locale, detail.split(' ')).map(texts),
        "date symbols" => icu.date_symbols(locale, detail.parse().ok()?).map(texts),
        "calendars" => icu.calendars(locale),
        "week" => icu.week_rules(locale).map(numbers),
        "day of month" => icu.day_of_month(locale, detail.parse().ok()?).map(|day| numbers([day])),
        _ => None,
    }
}

fn data_name(data: LocaleData) -> &'static str {
    match data {
        LocaleData::Own => "own",
        LocaleData::Inherited => "inherited",
        LocaleData::Absent => "absent",
    }
}

fn date_style(name: &str) -> Option<DateStyle> {
    match name {
        "full" => Some(DateStyle::Full),
        "long" => Some(DateStyle::Long),
        "medium" => Some(DateStyle::Medium),
        "short" => Some(DateStyle::Short),
        _ => None,
    }
}

fn texts(texts: impl IntoIterator<Item = Text>) -> Vec<String> {
    texts.into_iter().map(|text| String::from_utf16_lossy(&text)).collect()
}

fn numbers(numbers: impl IntoIterator<Item = i32>) -> Vec<String> {
    numbers.into_iter().map(|number| number.to_string()).collect()
}

fn icu_change_case(runtime: &Runtime, code_point: u32, to_upper: bool) -> Result<u32, Fault> {
    let (icu, Some(character)) = (icu_of(runtime)?, char::from_u32(code_point)) else { return Ok(code_point) };
    Ok(if to_upper { icu.to_upper(character) } else { icu.to_lower(character) })
}

fn icu_normalize(runtime: &Runtime, text: Units, is_composed: bool, is_compatible: bool) -> Result<Object, Fault> {
    let normalized = icu_of(runtime)?.normalize(&text, NormalForm { is_composed, is_compatible });
    let normalized = normalized.ok_or_else(|| FaultKind::Argument.with("The text is too long to normalize."))?;
    runtime.objects.new_string_of(&normalized)
}

/// Null if ICU gives up on the name.
fn icu_convert_domain(
    runtime: &Runtime,
    name: Units,
    to_ascii: bool,
    options: u32,
    errors: Out<u32>,
) -> Result<Option<Object>, Fault> {
    let form = if to_ascii { DomainForm::Ascii } else { DomainForm::Unicode };
    let Some((converted, faults)) = icu_of(runtime)?.convert_domain(&name, form, options) else { return Ok(None) };
    errors.set(faults);
    runtime.objects.new_string_of(&converted).map(Some)
}
