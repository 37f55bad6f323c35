"""English words that tell where a sentence ends and what numbers a clause."""

from synwmd_core.text.language import LayoutWords
from synwmd_core.text.languages.english.phrases import word_set

WORDS = LayoutWords(
    never_final=word_set(
        "mr mrs ms mx dr prof messrs mme rev fr hon gov pres sen rep gen col maj capt lt sgt supt mt e.g i.e cf vs v "
        "viz approx incl excl esp resp attn"
    ),
    before_numbers=word_set(
        "no nos art arts sec secs sect para paras cl ch chap sch pt fig figs tab eq eqs p pp vol vols ver ref reg tel "
        "ext ca c est min max rs jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri "
        "sat sun"
    ),
    sometimes_final=word_set("inc ltd co corp llc plc bros jr sr esq st ave blvd rd dept univ assn al ph.d"),
    often_final=word_set("etc a.m p.m"),
    part_names=word_set(
        "section subsection clause subclause sub-clause article paragraph subparagraph chapter part schedule annex "
        "appendix exhibit rule step item"
    ),
    list_joiners=word_set("and or and/or to through"),
    never_last=word_set(
        "a an the and or nor but of to in on at by for from with as than that into between under is are was were be "
        "its their his her our your"
    ),
)
