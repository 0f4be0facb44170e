package synth

import (
	_ "embed"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"
)

// Script is a writing system.
type Script int

// The scripts that a hand can write.
const (
	Arabic Script = iota
	Latin
)

var scripts = [...]struct {
	tag        language.Script
	direction  di.Direction
	forward    float32 // the sign of x along the line
	tallest    rune
	unevenness float32 // how much letters vary in height
	words      string
}{
	Arabic: {language.Arabic, di.DirectionRTL, -1, 'ا', 0.14, arabicWords},
	Latin:  {language.Latin, di.DirectionLTR, 1, 'l', 0.06, englishWords},
}

const arabicWords = `وصلت رسالتكم الكريمة صباح الخميس مع ساعي البريد فقرأتها على أهل الدار وفرح بها الصغير والكبير
وقد بعثنا إليكم مع القافلة عشرين صندوقا من التمر وثلاث جرار من الزيت وقطعة قماش حمراء
أما السوق هذا الشهر فهو هادئ وسعر القمح ثابت والمطر غزير في الجبل والطريق نحو الميناء مفتوح
نرجو منكم حفظ الدفتر عند الكاتب حتى نلتقي بعد موسم الحصاد ولكم منا خالص الشكر والسلام`

const englishWords = `your kind letter reached us on Thursday and was read aloud by the kitchen fire
we have sent with the carrier twenty boxes of apples three jars of honey and a length of grey wool
the market has been quiet this month for heavy rain closed the bridge and the road to the harbour
please keep the ledger with the clerk until we meet after harvest when every sum may be judged exactly`

// Phrase returns count everyday words of the script, chosen at random.
func Phrase(script Script, count int, rng *rand.Rand) string {
	words := strings.Fields(scripts[script].words)
	phrase := make([]string, count)
	for i := range phrase {
		phrase[i] = words[rng.IntN(len(words))]
	}
	return strings.Join(phrase, " ")
}

var (
	//go:embed fonts/aref-ruqaa-arabic-400-normal.woff
	arefRuqaa []byte
	//go:embed fonts/playpen-sans-arabic-arabic-300-normal.woff
	playpenArabic []byte
	//go:embed fonts/playpen-sans-arabic-latin-300-normal.woff
	playpenLatin []byte
)

var builtIn = [...]func() []*Font{
	Arabic: parseOnce(Arabic, arefRuqaa, playpenArabic),
	Latin:  parseOnce(Latin, playpenLatin, goitalic.TTF, goregular.TTF),
}

func parseOnce(script Script, files ...[]byte) func() []*Font {
	return sync.OnceValue(func() []*Font {
		fonts := make([]*Font, len(files))
		for i, file := range files {
			var err error
			if fonts[i], err = ParseFont(file, script); err != nil {
				panic(err) // the files are compiled in
			}
		}
		return fonts
	})
}
