import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('comments', '0003_conversation'),
        ('content', '0008_arrived_and_comment_count'),
        ('inbox', '0003_drop_notices_of_deleted_posts'),
        ('moderation', '0004_topic_redirects'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='notice',
            name='item',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='content.item'),
        ),
        migrations.AddField(
            model_name='notice',
            name='reason',
            field=models.CharField(choices=[('decision', 'Decision'), ('own_item', 'Own Item'), ('reply', 'Reply'), ('mention', 'Mention'), ('thread', 'Thread'), ('hit', 'Hit')], default='decision', max_length=12),
        ),
        migrations.AddField(
            model_name='notice',
            name='votes',
            field=models.PositiveIntegerField(default=0, help_text='The milestone that the item reached.'),
        ),
        migrations.AlterField(
            model_name='notice',
            name='comment',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='comments.comment'),
        ),
        migrations.AddConstraint(
            model_name='notice',
            constraint=models.UniqueConstraint(fields=('comment', 'member'), name='one_notice_per_comment'),
        ),
    ]
