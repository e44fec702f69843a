package dev.coppice.analysis;

import java.util.Set;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Porter's second stemmer, after irregular forms. Every word gets this term, in any language, and so do identifiers. For one thread. */
final class English {
    static final Set<String> STOP_WORDS = Set.of("""
    a about above after again against all also am an and any are as at be because been before being below \
    between both but by can could did do does doing done during each few for from further had has have having \
    he her here hers him his how i if in into is it its itself just may me might more most must my no nor not \
    of on once only or other our ours over own s same shall she should so some such t than that the their them \
    then there these they this those through to too under until upon us very was we were what when where \
    whether which while who whom whose why will with would you your""".split(" ", -1));

    private final EnglishStemmer stemmer = new EnglishStemmer();

    /** Takes a word in lower case. */
    String stem(String written) {
        String word = Folding.fold(written);
        if (word.length() < 3 || word.charAt(word.length() - 1) <= '9' || !Folding.isAscii(word)) return word;
        stemmer.setCurrent(IrregularForms.baseOf(word));
        stemmer.stem();
        return stemmer.getCurrent();
    }
}
