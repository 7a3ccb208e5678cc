package org.tidewatch.ingest;

import com.google.common.net.InternetDomainName;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what is no news article. There is no list of newsrooms, so any other site passes. */
final class NewsSites {
    private static final Set<String> PLATFORMS = namesIn("""
            bsky.social redd.it youtu.be fb.com fb.watch twimg.com imgur.com giphy.com tenor.com flickr.com vimeo.com
            dailymotion.com rumble.com bilibili.com nicovideo.jp weibo.com weibo.cn douyin.com zhihu.com ok.ru dzen.ru
            discord.com discord.gg whatsapp.com telegram.org spotify.com bandcamp.com apple.com apple.news google.com
            flipboard.com wikipedia.org archive.org archive.ph archive.is archive.today change.org truthsocial.com
            gab.com quora.com ampproject.org fxtwitter.com vxtwitter.com fixupx.com xcancel.com brid.gy""");

    /** Beside those that the public suffix list knows, such as blogspot.com and github.io. */
    private static final Set<String> BLOG_HOSTS = namesIn("""
            medium.com substack.com wordpress.com blogger.com livejournal.com dreamwidth.org wattpad.com weebly.com
            ghost.io beehiiv.com note.com ameblo.jp hatenablog.com livedoor.jp fc2.com over-blog.com neocities.org
            carrd.co telegra.ph write.as caringbridge.org archiveofourown.org deviantart.com""");

    private static final Set<String> SHORTENERS = namesIn("""
            t.co bit.ly j.mp tinyurl.com ow.ly buff.ly dlvr.it ift.tt trib.al goo.gl share.google search.app is.gd
            lnkd.in flip.it amzn.to rb.gy cutt.ly shorturl.at rebrand.ly tiny.cc t.ly t.cn vk.cc clck.ru zpr.io ebx.sh
            spr.ly hubs.ly mol.im nyti.ms wapo.st reut.rs bbc.in cnn.it politi.co n.pr apne.ws cbsn.ws abcn.ws
            nbcnews.to fxn.ws bloom.bg aje.io""");

    /** Endings that persons, profiles and social servers use. */
    private static final Pattern PERSONAL_ENDING = Pattern.compile("\\.(?:name|me|bio|blog|social|page|link)$");

    /** Posts and tags on the servers of the fediverse, whatever their names. */
    private static final Pattern SOCIAL_PATH = Pattern.compile("^/(?:notes|notice|objects|statuses|tags|web)/");

    private NewsSites() {}

    /** A home page is no article. The path is in lower case, and has no slash at its end. */
    static boolean mayBeArticle(InternetDomainName host, String path, String query) {
        String site = host.topDomainUnderRegistrySuffix().toString();
        boolean hosted = !Objects.equals(host.registrySuffix(), host.publicSuffix());
        return !(hosted
                || (path.isEmpty() && query.isEmpty())
                || PLATFORMS.contains(site)
                || BLOG_HOSTS.contains(site)
                || SHORTENERS.contains(site)
                || PERSONAL_ENDING.matcher(site).find()
                || SOCIAL_PATH.matcher(path).find());
    }

    private static Set<String> namesIn(String list) {
        return Set.of(list.split("\\s+"));
    }
}
